from jackblack_db.cli.main import main

main()
