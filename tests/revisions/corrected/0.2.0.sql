PRAGMA application_id = 1248543339;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE blackjack_bets (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	bet_cents INTEGER NOT NULL, 
	net_cents INTEGER NOT NULL, 
	bankroll_cents INTEGER NOT NULL, 
	CONSTRAINT pk_blackjack_bets PRIMARY KEY (run_id, round_no, seat), 
	CONSTRAINT fk_blackjack_bets_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "blackjack_bets" VALUES(1,1,1,100,100,100100);
INSERT INTO "blackjack_bets" VALUES(1,2,1,100,-100,100000);
INSERT INTO "blackjack_bets" VALUES(1,3,1,100,-100,99900);
INSERT INTO "blackjack_bets" VALUES(1,4,1,100,-100,99800);
INSERT INTO "blackjack_bets" VALUES(1,5,1,100,-100,99700);
INSERT INTO "blackjack_bets" VALUES(1,6,1,900,900,100600);
INSERT INTO "blackjack_bets" VALUES(1,7,1,100,-100,100500);
INSERT INTO "blackjack_bets" VALUES(1,8,1,900,1350,101850);
INSERT INTO "blackjack_bets" VALUES(1,9,1,900,-900,100950);
INSERT INTO "blackjack_bets" VALUES(1,10,1,900,-900,100050);
INSERT INTO "blackjack_bets" VALUES(1,11,1,100,-100,99950);
INSERT INTO "blackjack_bets" VALUES(1,12,1,100,-100,99850);
INSERT INTO "blackjack_bets" VALUES(1,13,1,900,900,100750);
INSERT INTO "blackjack_bets" VALUES(1,14,1,900,-900,99850);
INSERT INTO "blackjack_bets" VALUES(1,15,1,900,900,100750);
INSERT INTO "blackjack_bets" VALUES(1,16,1,900,900,101650);
INSERT INTO "blackjack_bets" VALUES(1,17,1,900,900,102550);
INSERT INTO "blackjack_bets" VALUES(1,18,1,900,900,103450);
INSERT INTO "blackjack_bets" VALUES(1,19,1,900,-900,102550);
INSERT INTO "blackjack_bets" VALUES(1,20,1,100,-100,102450);
INSERT INTO "blackjack_bets" VALUES(1,21,1,100,-100,102350);
INSERT INTO "blackjack_bets" VALUES(1,22,1,100,100,102450);
INSERT INTO "blackjack_bets" VALUES(1,23,1,100,100,102550);
INSERT INTO "blackjack_bets" VALUES(1,24,1,500,500,103050);
INSERT INTO "blackjack_bets" VALUES(2,1,1,1000,-500,99500);
INSERT INTO "blackjack_bets" VALUES(3,1,1,100,100,10000100);
INSERT INTO "blackjack_bets" VALUES(3,2,1,100,-100,10000000);
INSERT INTO "blackjack_bets" VALUES(3,3,1,200,200,10000200);
INSERT INTO "blackjack_bets" VALUES(3,4,1,100,-100,10000100);
INSERT INTO "blackjack_bets" VALUES(3,5,1,200,-200,9999900);
INSERT INTO "blackjack_bets" VALUES(3,6,1,400,-400,9999500);
INSERT INTO "blackjack_bets" VALUES(3,7,1,800,-800,9998700);
INSERT INTO "blackjack_bets" VALUES(3,8,1,1600,0,9998700);
INSERT INTO "blackjack_bets" VALUES(3,9,1,1600,-1600,9997100);
INSERT INTO "blackjack_bets" VALUES(3,10,1,3200,0,9997100);
INSERT INTO "blackjack_bets" VALUES(3,11,1,3200,-3200,9993900);
INSERT INTO "blackjack_bets" VALUES(3,12,1,6400,0,9993900);
INSERT INTO "blackjack_bets" VALUES(3,13,1,6400,0,9993900);
INSERT INTO "blackjack_bets" VALUES(3,14,1,6400,6400,10000300);
INSERT INTO "blackjack_bets" VALUES(3,15,1,100,-100,10000200);
INSERT INTO "blackjack_bets" VALUES(3,16,1,200,-200,10000000);
INSERT INTO "blackjack_bets" VALUES(3,17,1,400,-400,9999600);
INSERT INTO "blackjack_bets" VALUES(3,18,1,800,800,10000400);
INSERT INTO "blackjack_bets" VALUES(3,19,1,100,-100,10000300);
INSERT INTO "blackjack_bets" VALUES(3,20,1,200,-200,10000100);
INSERT INTO "blackjack_bets" VALUES(3,21,1,400,-400,9999700);
INSERT INTO "blackjack_bets" VALUES(3,22,1,800,800,10000500);
INSERT INTO "blackjack_bets" VALUES(3,23,1,100,0,10000500);
INSERT INTO "blackjack_bets" VALUES(3,24,1,100,100,10000600);
INSERT INTO "blackjack_bets" VALUES(3,25,1,100,-100,10000500);
INSERT INTO "blackjack_bets" VALUES(3,26,1,200,200,10000700);
INSERT INTO "blackjack_bets" VALUES(3,27,1,100,100,10000800);
INSERT INTO "blackjack_bets" VALUES(3,28,1,100,100,10000900);
INSERT INTO "blackjack_bets" VALUES(3,29,1,100,-100,10000800);
INSERT INTO "blackjack_bets" VALUES(3,30,1,200,200,10001000);
INSERT INTO "blackjack_bets" VALUES(3,31,1,100,100,10001100);
INSERT INTO "blackjack_bets" VALUES(3,32,1,100,0,10001100);
CREATE TABLE blackjack_moves (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	hand_no INTEGER NOT NULL, 
	first_position INTEGER NOT NULL, 
	card_count INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	stake_cents INTEGER NOT NULL, 
	net_cents INTEGER NOT NULL, 
	actions TEXT NOT NULL, 
	CONSTRAINT pk_blackjack_moves PRIMARY KEY (run_id, round_no, seat, hand_no), 
	CONSTRAINT fk_blackjack_moves_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "blackjack_moves" VALUES(2,1,1,1,1,2,16,1000,-500,'surrender');
CREATE TABLE blackjack_shoes (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	cards_left INTEGER NOT NULL, 
	running_count INTEGER NOT NULL, 
	true_count INTEGER NOT NULL, 
	shuffled_after INTEGER, 
	CONSTRAINT pk_blackjack_shoes PRIMARY KEY (run_id, round_no), 
	CONSTRAINT fk_blackjack_shoes_rounds FOREIGN KEY(run_id, round_no) REFERENCES rounds (run_id, round_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "blackjack_shoes" VALUES(1,1,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(1,2,47,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,3,42,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,4,38,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,5,31,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,6,25,2,4,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,7,19,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,8,14,1,3,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,9,7,4,29,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,10,3,2,34,3);
INSERT INTO "blackjack_shoes" VALUES(1,11,46,1,1,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,12,41,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,13,35,3,4,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,14,29,3,5,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,15,25,3,6,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,16,19,3,8,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,17,14,2,7,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,18,7,2,14,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,19,1,2,104,1);
INSERT INTO "blackjack_shoes" VALUES(1,20,47,1,1,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,21,41,-3,-4,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,22,34,-2,-4,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,23,29,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(1,24,23,1,2,NULL);
INSERT INTO "blackjack_shoes" VALUES(2,1,104,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,1,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,2,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,3,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,4,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,5,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,6,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,7,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,8,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,9,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,10,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,11,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,12,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,13,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,14,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,15,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,16,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,17,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,18,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,19,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,20,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,21,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,22,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,23,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,24,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,25,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,26,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,27,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,28,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,29,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,30,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,31,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,32,52,0,0,0);
CREATE TABLE cards (
	deck_id INTEGER NOT NULL, 
	card_no INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	face TEXT NOT NULL, 
	min_value INTEGER, 
	max_value INTEGER, 
	CONSTRAINT pk_cards PRIMARY KEY (deck_id, card_no), 
	CONSTRAINT fk_cards_decks FOREIGN KEY(deck_id) REFERENCES decks (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "cards" VALUES(1,1,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(1,2,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(1,3,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(1,4,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(1,5,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(1,6,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(1,7,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(1,8,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(1,9,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(1,10,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(1,11,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(1,12,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(1,13,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(1,14,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(1,15,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(1,16,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(1,17,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(1,18,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(1,19,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(1,20,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(1,21,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(1,22,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(1,23,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(1,24,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(1,25,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(1,26,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(1,27,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(1,28,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(1,29,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(1,30,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(1,31,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(1,32,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(1,33,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(1,34,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(1,35,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(1,36,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(1,37,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(1,38,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(1,39,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(1,40,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(1,41,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(1,42,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(1,43,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(1,44,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(1,45,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(1,46,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(1,47,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(1,48,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(1,49,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(1,50,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(1,51,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(1,52,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(2,1,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(2,2,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(2,3,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(2,4,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(2,5,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(2,6,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(2,7,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(2,8,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(2,9,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(2,10,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(2,11,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(2,12,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(2,13,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(2,14,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(2,15,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(2,16,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(2,17,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(2,18,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(2,19,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(2,20,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(2,21,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(2,22,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(2,23,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(2,24,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(2,25,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(2,26,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(2,27,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(2,28,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(2,29,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(2,30,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(2,31,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(2,32,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(2,33,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(2,34,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(2,35,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(2,36,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(2,37,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(2,38,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(2,39,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(2,40,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(2,41,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(2,42,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(2,43,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(2,44,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(2,45,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(2,46,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(2,47,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(2,48,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(2,49,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(2,50,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(2,51,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(2,52,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(2,53,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(2,54,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(2,55,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(2,56,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(2,57,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(2,58,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(2,59,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(2,60,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(2,61,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(2,62,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(2,63,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(2,64,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(2,65,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(2,66,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(2,67,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(2,68,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(2,69,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(2,70,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(2,71,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(2,72,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(2,73,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(2,74,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(2,75,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(2,76,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(2,77,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(2,78,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(2,79,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(2,80,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(2,81,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(2,82,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(2,83,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(2,84,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(2,85,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(2,86,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(2,87,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(2,88,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(2,89,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(2,90,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(2,91,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(2,92,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(2,93,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(2,94,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(2,95,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(2,96,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(2,97,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(2,98,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(2,99,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(2,100,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(2,101,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(2,102,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(2,103,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(2,104,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(3,1,'number','2',2,2);
INSERT INTO "cards" VALUES(3,2,'symbol','&',7,13);
INSERT INTO "cards" VALUES(3,3,'symbol','@',3,9);
INSERT INTO "cards" VALUES(3,4,'number','10',10,10);
INSERT INTO "cards" VALUES(3,5,'word','sky',4,4);
INSERT INTO "cards" VALUES(3,6,'symbol','$',4,10);
INSERT INTO "cards" VALUES(3,7,'number','6',6,6);
INSERT INTO "cards" VALUES(3,8,'number','14',14,14);
INSERT INTO "cards" VALUES(3,9,'number','6',6,6);
INSERT INTO "cards" VALUES(3,10,'word','anchor',9,9);
INSERT INTO "cards" VALUES(3,11,'number','12',12,12);
INSERT INTO "cards" VALUES(3,12,'word','piano',9,9);
CREATE TABLE decks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	fingerprint TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT ck_decks_size CHECK (size > 0), 
	CONSTRAINT uq_decks_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "decks" VALUES(1,'44b757f8a39ddf92c792e54ff94a8fde33b124cbe855bd30297930f4b2bb2244',52);
INSERT INTO "decks" VALUES(2,'b6c833887de8d71bf8f5a9ad91bb68e29966b83cd1cd777e548861358856084b',104);
INSERT INTO "decks" VALUES(3,'855be969cfeeee6c1682fa7c52f4cf0ae7a153c86861797e1de206dadcd3aae2',12);
CREATE TABLE doudizhu_plays (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	play_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	pattern TEXT NOT NULL, 
	cards TEXT NOT NULL, 
	low_value INTEGER NOT NULL, 
	length INTEGER NOT NULL, 
	CONSTRAINT pk_doudizhu_plays PRIMARY KEY (run_id, round_no, play_no), 
	CONSTRAINT fk_doudizhu_plays_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE draws (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	card_no INTEGER NOT NULL, 
	value INTEGER, 
	CONSTRAINT pk_draws PRIMARY KEY (run_id, round_no, seat, position), 
	CONSTRAINT fk_draws_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "draws" VALUES(1,1,1,1,20,8);
INSERT INTO "draws" VALUES(1,1,1,2,11,10);
INSERT INTO "draws" VALUES(1,1,2,1,18,6);
INSERT INTO "draws" VALUES(1,1,2,2,49,10);
INSERT INTO "draws" VALUES(1,1,2,3,32,7);
INSERT INTO "draws" VALUES(1,2,1,1,45,7);
INSERT INTO "draws" VALUES(1,2,1,2,38,10);
INSERT INTO "draws" VALUES(1,2,2,1,44,6);
INSERT INTO "draws" VALUES(1,2,2,2,46,8);
INSERT INTO "draws" VALUES(1,2,2,3,19,7);
INSERT INTO "draws" VALUES(1,3,1,1,51,10);
INSERT INTO "draws" VALUES(1,3,1,2,29,4);
INSERT INTO "draws" VALUES(1,3,2,1,31,6);
INSERT INTO "draws" VALUES(1,3,2,2,52,11);
INSERT INTO "draws" VALUES(1,4,1,1,47,9);
INSERT INTO "draws" VALUES(1,4,1,2,3,4);
INSERT INTO "draws" VALUES(1,4,1,3,15,3);
INSERT INTO "draws" VALUES(1,4,1,4,24,10);
INSERT INTO "draws" VALUES(1,4,2,1,9,10);
INSERT INTO "draws" VALUES(1,4,2,2,43,5);
INSERT INTO "draws" VALUES(1,4,2,3,7,8);
INSERT INTO "draws" VALUES(1,5,1,1,48,10);
INSERT INTO "draws" VALUES(1,5,1,2,40,2);
INSERT INTO "draws" VALUES(1,5,2,1,16,4);
INSERT INTO "draws" VALUES(1,5,2,2,22,10);
INSERT INTO "draws" VALUES(1,5,2,3,1,2);
INSERT INTO "draws" VALUES(1,5,2,4,2,3);
INSERT INTO "draws" VALUES(1,6,1,1,4,5);
INSERT INTO "draws" VALUES(1,6,1,2,36,10);
INSERT INTO "draws" VALUES(1,6,2,1,17,5);
INSERT INTO "draws" VALUES(1,6,2,2,37,10);
INSERT INTO "draws" VALUES(1,6,2,3,39,1);
INSERT INTO "draws" VALUES(1,6,2,4,12,10);
INSERT INTO "draws" VALUES(1,7,1,1,42,4);
INSERT INTO "draws" VALUES(1,7,1,2,21,9);
INSERT INTO "draws" VALUES(1,7,2,1,27,2);
INSERT INTO "draws" VALUES(1,7,2,2,33,8);
INSERT INTO "draws" VALUES(1,7,2,3,35,10);
INSERT INTO "draws" VALUES(1,8,1,1,25,10);
INSERT INTO "draws" VALUES(1,8,1,2,14,2);
INSERT INTO "draws" VALUES(1,8,1,3,28,3);
INSERT INTO "draws" VALUES(1,8,1,4,5,6);
INSERT INTO "draws" VALUES(1,8,2,1,23,10);
INSERT INTO "draws" VALUES(1,8,2,2,30,5);
INSERT INTO "draws" VALUES(1,8,2,3,41,3);
INSERT INTO "draws" VALUES(1,9,1,1,8,9);
INSERT INTO "draws" VALUES(1,9,1,2,10,10);
INSERT INTO "draws" VALUES(1,9,2,1,26,11);
INSERT INTO "draws" VALUES(1,9,2,2,34,9);
INSERT INTO "draws" VALUES(1,10,1,1,6,7);
INSERT INTO "draws" VALUES(1,10,1,2,13,1);
INSERT INTO "draws" VALUES(1,10,1,3,32,7);
INSERT INTO "draws" VALUES(1,10,1,4,40,2);
INSERT INTO "draws" VALUES(1,10,2,1,50,10);
INSERT INTO "draws" VALUES(1,10,2,2,46,8);
INSERT INTO "draws" VALUES(1,11,1,1,43,5);
INSERT INTO "draws" VALUES(1,11,1,2,36,10);
INSERT INTO "draws" VALUES(1,11,1,3,51,10);
INSERT INTO "draws" VALUES(1,11,2,1,10,10);
INSERT INTO "draws" VALUES(1,11,2,2,20,8);
INSERT INTO "draws" VALUES(1,12,1,1,37,10);
INSERT INTO "draws" VALUES(1,12,1,2,15,3);
INSERT INTO "draws" VALUES(1,12,2,1,42,4);
INSERT INTO "draws" VALUES(1,12,2,2,4,5);
INSERT INTO "draws" VALUES(1,12,2,3,17,5);
INSERT INTO "draws" VALUES(1,12,2,4,28,3);
INSERT INTO "draws" VALUES(1,13,1,1,48,10);
INSERT INTO "draws" VALUES(1,13,1,2,5,6);
INSERT INTO "draws" VALUES(1,13,1,3,16,4);
INSERT INTO "draws" VALUES(1,13,2,1,47,9);
INSERT INTO "draws" VALUES(1,13,2,2,45,7);
INSERT INTO "draws" VALUES(1,13,2,3,52,1);
INSERT INTO "draws" VALUES(1,14,1,1,31,6);
INSERT INTO "draws" VALUES(1,14,1,2,22,10);
INSERT INTO "draws" VALUES(1,14,2,1,44,6);
INSERT INTO "draws" VALUES(1,14,2,2,39,11);
INSERT INTO "draws" VALUES(1,15,1,1,49,10);
INSERT INTO "draws" VALUES(1,15,1,2,14,2);
INSERT INTO "draws" VALUES(1,15,1,3,7,8);
INSERT INTO "draws" VALUES(1,15,2,1,11,10);
INSERT INTO "draws" VALUES(1,15,2,2,41,3);
INSERT INTO "draws" VALUES(1,15,2,3,8,9);
INSERT INTO "draws" VALUES(1,16,1,1,24,10);
INSERT INTO "draws" VALUES(1,16,1,2,21,9);
INSERT INTO "draws" VALUES(1,16,2,1,30,5);
INSERT INTO "draws" VALUES(1,16,2,2,35,10);
INSERT INTO "draws" VALUES(1,16,2,3,33,8);
INSERT INTO "draws" VALUES(1,17,1,1,1,2);
INSERT INTO "draws" VALUES(1,17,1,2,26,1);
INSERT INTO "draws" VALUES(1,17,1,3,12,10);
INSERT INTO "draws" VALUES(1,17,1,4,2,3);
INSERT INTO "draws" VALUES(1,17,1,5,29,4);
INSERT INTO "draws" VALUES(1,17,2,1,34,9);
INSERT INTO "draws" VALUES(1,17,2,2,25,10);
INSERT INTO "draws" VALUES(1,18,1,1,3,4);
INSERT INTO "draws" VALUES(1,18,1,2,27,2);
INSERT INTO "draws" VALUES(1,18,1,3,9,10);
INSERT INTO "draws" VALUES(1,18,2,1,18,6);
INSERT INTO "draws" VALUES(1,18,2,2,38,10);
INSERT INTO "draws" VALUES(1,18,2,3,23,10);
INSERT INTO "draws" VALUES(1,19,1,1,19,7);
INSERT INTO "draws" VALUES(1,19,1,2,8,9);
INSERT INTO "draws" VALUES(1,19,2,1,43,5);
INSERT INTO "draws" VALUES(1,19,2,2,41,3);
INSERT INTO "draws" VALUES(1,19,2,3,24,10);
INSERT INTO "draws" VALUES(1,20,1,1,39,1);
INSERT INTO "draws" VALUES(1,20,1,2,26,1);
INSERT INTO "draws" VALUES(1,20,1,3,30,5);
INSERT INTO "draws" VALUES(1,20,1,4,22,10);
INSERT INTO "draws" VALUES(1,20,2,1,11,10);
INSERT INTO "draws" VALUES(1,20,2,2,9,10);
INSERT INTO "draws" VALUES(1,21,1,1,38,10);
INSERT INTO "draws" VALUES(1,21,1,2,3,4);
INSERT INTO "draws" VALUES(1,21,1,3,47,9);
INSERT INTO "draws" VALUES(1,21,2,1,45,7);
INSERT INTO "draws" VALUES(1,21,2,2,16,4);
INSERT INTO "draws" VALUES(1,21,2,3,40,2);
INSERT INTO "draws" VALUES(1,21,2,4,25,10);
INSERT INTO "draws" VALUES(1,22,1,1,23,10);
INSERT INTO "draws" VALUES(1,22,1,2,28,3);
INSERT INTO "draws" VALUES(1,22,1,3,5,6);
INSERT INTO "draws" VALUES(1,22,2,1,7,8);
INSERT INTO "draws" VALUES(1,22,2,2,34,9);
INSERT INTO "draws" VALUES(1,23,1,1,32,7);
INSERT INTO "draws" VALUES(1,23,1,2,31,6);
INSERT INTO "draws" VALUES(1,23,2,1,18,6);
INSERT INTO "draws" VALUES(1,23,2,2,27,2);
INSERT INTO "draws" VALUES(1,23,2,3,6,7);
INSERT INTO "draws" VALUES(1,23,2,4,12,10);
INSERT INTO "draws" VALUES(1,24,1,1,4,5);
INSERT INTO "draws" VALUES(1,24,1,2,49,10);
INSERT INTO "draws" VALUES(1,24,1,3,17,5);
INSERT INTO "draws" VALUES(1,24,2,1,36,10);
INSERT INTO "draws" VALUES(1,24,2,2,42,4);
INSERT INTO "draws" VALUES(1,24,2,3,1,2);
INSERT INTO "draws" VALUES(1,24,2,4,46,8);
INSERT INTO "draws" VALUES(2,1,1,1,7,8);
INSERT INTO "draws" VALUES(2,1,1,2,33,8);
INSERT INTO "draws" VALUES(2,1,2,1,26,11);
INSERT INTO "draws" VALUES(2,1,2,2,71,7);
INSERT INTO "draws" VALUES(3,1,1,1,20,8);
INSERT INTO "draws" VALUES(3,1,1,2,11,10);
INSERT INTO "draws" VALUES(3,1,2,1,18,6);
INSERT INTO "draws" VALUES(3,1,2,2,49,10);
INSERT INTO "draws" VALUES(3,1,2,3,32,7);
INSERT INTO "draws" VALUES(3,2,1,1,47,9);
INSERT INTO "draws" VALUES(3,2,1,2,40,2);
INSERT INTO "draws" VALUES(3,2,1,3,15,3);
INSERT INTO "draws" VALUES(3,2,1,4,52,1);
INSERT INTO "draws" VALUES(3,2,1,5,10,10);
INSERT INTO "draws" VALUES(3,2,2,1,9,10);
INSERT INTO "draws" VALUES(3,2,2,2,38,10);
INSERT INTO "draws" VALUES(3,3,1,1,51,10);
INSERT INTO "draws" VALUES(3,3,1,2,35,10);
INSERT INTO "draws" VALUES(3,3,2,1,24,10);
INSERT INTO "draws" VALUES(3,3,2,2,32,7);
INSERT INTO "draws" VALUES(3,4,1,1,12,10);
INSERT INTO "draws" VALUES(3,4,1,2,14,2);
INSERT INTO "draws" VALUES(3,4,2,1,4,5);
INSERT INTO "draws" VALUES(3,4,2,2,17,5);
INSERT INTO "draws" VALUES(3,4,2,3,11,10);
INSERT INTO "draws" VALUES(3,5,1,1,17,5);
INSERT INTO "draws" VALUES(3,5,1,2,21,9);
INSERT INTO "draws" VALUES(3,5,1,3,43,5);
INSERT INTO "draws" VALUES(3,5,2,1,48,10);
INSERT INTO "draws" VALUES(3,5,2,2,12,10);
INSERT INTO "draws" VALUES(3,6,1,1,31,6);
INSERT INTO "draws" VALUES(3,6,1,2,34,9);
INSERT INTO "draws" VALUES(3,6,2,1,16,4);
INSERT INTO "draws" VALUES(3,6,2,2,37,10);
INSERT INTO "draws" VALUES(3,6,2,3,5,6);
INSERT INTO "draws" VALUES(3,7,1,1,12,10);
INSERT INTO "draws" VALUES(3,7,1,2,17,5);
INSERT INTO "draws" VALUES(3,7,1,3,45,7);
INSERT INTO "draws" VALUES(3,7,2,1,25,10);
INSERT INTO "draws" VALUES(3,7,2,2,34,9);
INSERT INTO "draws" VALUES(3,8,1,1,20,8);
INSERT INTO "draws" VALUES(3,8,1,2,37,10);
INSERT INTO "draws" VALUES(3,8,2,1,39,11);
INSERT INTO "draws" VALUES(3,8,2,2,28,3);
INSERT INTO "draws" VALUES(3,8,2,3,42,4);
INSERT INTO "draws" VALUES(3,9,1,1,45,7);
INSERT INTO "draws" VALUES(3,9,1,2,51,10);
INSERT INTO "draws" VALUES(3,9,2,1,18,6);
INSERT INTO "draws" VALUES(3,9,2,2,17,5);
INSERT INTO "draws" VALUES(3,9,2,3,1,2);
INSERT INTO "draws" VALUES(3,9,2,4,5,6);
INSERT INTO "draws" VALUES(3,10,1,1,2,3);
INSERT INTO "draws" VALUES(3,10,1,2,44,6);
INSERT INTO "draws" VALUES(3,10,1,3,48,10);
INSERT INTO "draws" VALUES(3,10,2,1,22,10);
INSERT INTO "draws" VALUES(3,10,2,2,31,6);
INSERT INTO "draws" VALUES(3,10,2,3,41,3);
INSERT INTO "draws" VALUES(3,11,1,1,43,5);
INSERT INTO "draws" VALUES(3,11,1,2,6,7);
INSERT INTO "draws" VALUES(3,11,1,3,26,1);
INSERT INTO "draws" VALUES(3,11,1,4,10,10);
INSERT INTO "draws" VALUES(3,11,2,1,20,8);
INSERT INTO "draws" VALUES(3,11,2,2,5,6);
INSERT INTO "draws" VALUES(3,11,2,3,32,7);
INSERT INTO "draws" VALUES(3,12,1,1,9,10);
INSERT INTO "draws" VALUES(3,12,1,2,21,9);
INSERT INTO "draws" VALUES(3,12,2,1,28,3);
INSERT INTO "draws" VALUES(3,12,2,2,31,6);
INSERT INTO "draws" VALUES(3,12,2,3,35,10);
INSERT INTO "draws" VALUES(3,13,1,1,28,3);
INSERT INTO "draws" VALUES(3,13,1,2,1,2);
INSERT INTO "draws" VALUES(3,13,1,3,26,11);
INSERT INTO "draws" VALUES(3,13,1,4,15,3);
INSERT INTO "draws" VALUES(3,13,2,1,5,6);
INSERT INTO "draws" VALUES(3,13,2,2,47,9);
INSERT INTO "draws" VALUES(3,13,2,3,29,4);
INSERT INTO "draws" VALUES(3,14,1,1,20,8);
INSERT INTO "draws" VALUES(3,14,1,2,11,10);
INSERT INTO "draws" VALUES(3,14,2,1,18,6);
INSERT INTO "draws" VALUES(3,14,2,2,21,9);
INSERT INTO "draws" VALUES(3,14,2,3,10,10);
INSERT INTO "draws" VALUES(3,15,1,1,48,10);
INSERT INTO "draws" VALUES(3,15,1,2,8,9);
INSERT INTO "draws" VALUES(3,15,2,1,32,7);
INSERT INTO "draws" VALUES(3,15,2,2,1,2);
INSERT INTO "draws" VALUES(3,15,2,3,40,2);
INSERT INTO "draws" VALUES(3,15,2,4,47,9);
INSERT INTO "draws" VALUES(3,16,1,1,45,7);
INSERT INTO "draws" VALUES(3,16,1,2,1,2);
INSERT INTO "draws" VALUES(3,16,1,3,36,10);
INSERT INTO "draws" VALUES(3,16,2,1,37,10);
INSERT INTO "draws" VALUES(3,16,2,2,48,10);
INSERT INTO "draws" VALUES(3,17,1,1,20,8);
INSERT INTO "draws" VALUES(3,17,1,2,17,5);
INSERT INTO "draws" VALUES(3,17,2,1,31,6);
INSERT INTO "draws" VALUES(3,17,2,2,49,10);
INSERT INTO "draws" VALUES(3,17,2,3,39,1);
INSERT INTO "draws" VALUES(3,18,1,1,51,10);
INSERT INTO "draws" VALUES(3,18,1,2,44,6);
INSERT INTO "draws" VALUES(3,18,1,3,40,2);
INSERT INTO "draws" VALUES(3,18,2,1,8,9);
INSERT INTO "draws" VALUES(3,18,2,2,43,5);
INSERT INTO "draws" VALUES(3,18,2,3,23,10);
INSERT INTO "draws" VALUES(3,19,1,1,33,8);
INSERT INTO "draws" VALUES(3,19,1,2,21,9);
INSERT INTO "draws" VALUES(3,19,2,1,26,11);
INSERT INTO "draws" VALUES(3,19,2,2,46,8);
INSERT INTO "draws" VALUES(3,20,1,1,33,8);
INSERT INTO "draws" VALUES(3,20,1,2,28,3);
INSERT INTO "draws" VALUES(3,20,1,3,14,2);
INSERT INTO "draws" VALUES(3,20,1,4,39,1);
INSERT INTO "draws" VALUES(3,20,1,5,1,2);
INSERT INTO "draws" VALUES(3,20,1,6,45,7);
INSERT INTO "draws" VALUES(3,20,2,1,51,10);
INSERT INTO "draws" VALUES(3,20,2,2,10,10);
INSERT INTO "draws" VALUES(3,21,1,1,48,10);
INSERT INTO "draws" VALUES(3,21,1,2,16,4);
INSERT INTO "draws" VALUES(3,21,1,3,33,8);
INSERT INTO "draws" VALUES(3,21,2,1,20,8);
INSERT INTO "draws" VALUES(3,21,2,2,28,3);
INSERT INTO "draws" VALUES(3,21,2,3,12,10);
INSERT INTO "draws" VALUES(3,22,1,1,16,4);
INSERT INTO "draws" VALUES(3,22,1,2,28,3);
INSERT INTO "draws" VALUES(3,22,1,3,49,10);
INSERT INTO "draws" VALUES(3,22,2,1,32,7);
INSERT INTO "draws" VALUES(3,22,2,2,1,2);
INSERT INTO "draws" VALUES(3,22,2,3,5,6);
INSERT INTO "draws" VALUES(3,22,2,4,20,8);
INSERT INTO "draws" VALUES(3,23,1,1,46,8);
INSERT INTO "draws" VALUES(3,23,1,2,8,9);
INSERT INTO "draws" VALUES(3,23,2,1,21,9);
INSERT INTO "draws" VALUES(3,23,2,2,7,8);
INSERT INTO "draws" VALUES(3,24,1,1,25,10);
INSERT INTO "draws" VALUES(3,24,1,2,10,10);
INSERT INTO "draws" VALUES(3,24,2,1,44,6);
INSERT INTO "draws" VALUES(3,24,2,2,27,2);
INSERT INTO "draws" VALUES(3,24,2,3,18,6);
INSERT INTO "draws" VALUES(3,24,2,4,52,1);
INSERT INTO "draws" VALUES(3,24,2,5,22,10);
INSERT INTO "draws" VALUES(3,25,1,1,8,9);
INSERT INTO "draws" VALUES(3,25,1,2,16,4);
INSERT INTO "draws" VALUES(3,25,1,3,34,9);
INSERT INTO "draws" VALUES(3,25,2,1,6,7);
INSERT INTO "draws" VALUES(3,25,2,2,9,10);
INSERT INTO "draws" VALUES(3,26,1,1,27,2);
INSERT INTO "draws" VALUES(3,26,1,2,14,2);
INSERT INTO "draws" VALUES(3,26,1,3,46,8);
INSERT INTO "draws" VALUES(3,26,1,4,45,7);
INSERT INTO "draws" VALUES(3,26,2,1,13,11);
INSERT INTO "draws" VALUES(3,26,2,2,15,3);
INSERT INTO "draws" VALUES(3,26,2,3,41,3);
INSERT INTO "draws" VALUES(3,27,1,1,49,10);
INSERT INTO "draws" VALUES(3,27,1,2,6,7);
INSERT INTO "draws" VALUES(3,27,2,1,1,2);
INSERT INTO "draws" VALUES(3,27,2,2,27,2);
INSERT INTO "draws" VALUES(3,27,2,3,21,9);
INSERT INTO "draws" VALUES(3,27,2,4,8,9);
INSERT INTO "draws" VALUES(3,28,1,1,23,10);
INSERT INTO "draws" VALUES(3,28,1,2,24,10);
INSERT INTO "draws" VALUES(3,28,2,1,36,10);
INSERT INTO "draws" VALUES(3,28,2,2,46,8);
INSERT INTO "draws" VALUES(3,29,1,1,27,2);
INSERT INTO "draws" VALUES(3,29,1,2,42,4);
INSERT INTO "draws" VALUES(3,29,1,3,12,10);
INSERT INTO "draws" VALUES(3,29,1,4,31,6);
INSERT INTO "draws" VALUES(3,29,2,1,49,10);
INSERT INTO "draws" VALUES(3,29,2,2,52,11);
INSERT INTO "draws" VALUES(3,30,1,1,9,10);
INSERT INTO "draws" VALUES(3,30,1,2,51,10);
INSERT INTO "draws" VALUES(3,30,2,1,45,7);
INSERT INTO "draws" VALUES(3,30,2,2,50,10);
INSERT INTO "draws" VALUES(3,31,1,1,21,9);
INSERT INTO "draws" VALUES(3,31,1,2,35,10);
INSERT INTO "draws" VALUES(3,31,2,1,2,3);
INSERT INTO "draws" VALUES(3,31,2,2,37,10);
INSERT INTO "draws" VALUES(3,31,2,3,8,9);
INSERT INTO "draws" VALUES(3,32,1,1,19,7);
INSERT INTO "draws" VALUES(3,32,1,2,15,3);
INSERT INTO "draws" VALUES(3,32,1,3,21,9);
INSERT INTO "draws" VALUES(3,32,2,1,24,10);
INSERT INTO "draws" VALUES(3,32,2,2,8,9);
CREATE TABLE hands (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	total INTEGER, 
	card_count INTEGER NOT NULL, 
	busted BOOLEAN, 
	outcome TEXT, 
	CONSTRAINT pk_hands PRIMARY KEY (run_id, round_no, seat), 
	CONSTRAINT fk_hands_rounds FOREIGN KEY(run_id, round_no) REFERENCES rounds (run_id, round_no) ON DELETE CASCADE, 
	CONSTRAINT fk_hands_players FOREIGN KEY(run_id, seat) REFERENCES players (run_id, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "hands" VALUES(1,1,1,18,2,0,'win');
INSERT INTO "hands" VALUES(1,1,2,23,3,1,NULL);
INSERT INTO "hands" VALUES(1,2,1,17,2,0,'loss');
INSERT INTO "hands" VALUES(1,2,2,21,3,0,NULL);
INSERT INTO "hands" VALUES(1,3,1,14,2,0,'loss');
INSERT INTO "hands" VALUES(1,3,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(1,4,1,26,4,1,'loss');
INSERT INTO "hands" VALUES(1,4,2,23,3,1,NULL);
INSERT INTO "hands" VALUES(1,5,1,12,2,0,'loss');
INSERT INTO "hands" VALUES(1,5,2,19,4,0,NULL);
INSERT INTO "hands" VALUES(1,6,1,15,2,0,'win');
INSERT INTO "hands" VALUES(1,6,2,26,4,1,NULL);
INSERT INTO "hands" VALUES(1,7,1,13,2,0,'loss');
INSERT INTO "hands" VALUES(1,7,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(1,8,1,21,4,0,'win');
INSERT INTO "hands" VALUES(1,8,2,18,3,0,NULL);
INSERT INTO "hands" VALUES(1,9,1,19,2,0,'loss');
INSERT INTO "hands" VALUES(1,9,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(1,10,1,17,4,0,'loss');
INSERT INTO "hands" VALUES(1,10,2,18,2,0,NULL);
INSERT INTO "hands" VALUES(1,11,1,25,3,1,'loss');
INSERT INTO "hands" VALUES(1,11,2,18,2,0,NULL);
INSERT INTO "hands" VALUES(1,12,1,13,2,0,'loss');
INSERT INTO "hands" VALUES(1,12,2,17,4,0,NULL);
INSERT INTO "hands" VALUES(1,13,1,20,3,0,'win');
INSERT INTO "hands" VALUES(1,13,2,17,3,0,NULL);
INSERT INTO "hands" VALUES(1,14,1,16,2,0,'loss');
INSERT INTO "hands" VALUES(1,14,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(1,15,1,20,3,0,'win');
INSERT INTO "hands" VALUES(1,15,2,22,3,1,NULL);
INSERT INTO "hands" VALUES(1,16,1,19,2,0,'win');
INSERT INTO "hands" VALUES(1,16,2,23,3,1,NULL);
INSERT INTO "hands" VALUES(1,17,1,20,5,0,'win');
INSERT INTO "hands" VALUES(1,17,2,19,2,0,NULL);
INSERT INTO "hands" VALUES(1,18,1,16,3,0,'win');
INSERT INTO "hands" VALUES(1,18,2,26,3,1,NULL);
INSERT INTO "hands" VALUES(1,19,1,16,2,0,'loss');
INSERT INTO "hands" VALUES(1,19,2,18,3,0,NULL);
INSERT INTO "hands" VALUES(1,20,1,17,4,0,'loss');
INSERT INTO "hands" VALUES(1,20,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(1,21,1,23,3,1,'loss');
INSERT INTO "hands" VALUES(1,21,2,23,4,1,NULL);
INSERT INTO "hands" VALUES(1,22,1,19,3,0,'win');
INSERT INTO "hands" VALUES(1,22,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(1,23,1,13,2,0,'win');
INSERT INTO "hands" VALUES(1,23,2,25,4,1,NULL);
INSERT INTO "hands" VALUES(1,24,1,20,3,0,'win');
INSERT INTO "hands" VALUES(1,24,2,24,4,1,NULL);
INSERT INTO "hands" VALUES(2,1,1,16,2,0,'loss');
INSERT INTO "hands" VALUES(2,1,2,18,2,0,NULL);
INSERT INTO "hands" VALUES(3,1,1,18,2,0,'win');
INSERT INTO "hands" VALUES(3,1,2,23,3,1,NULL);
INSERT INTO "hands" VALUES(3,2,1,25,5,1,'loss');
INSERT INTO "hands" VALUES(3,2,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(3,3,1,20,2,0,'win');
INSERT INTO "hands" VALUES(3,3,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(3,4,1,12,2,0,'loss');
INSERT INTO "hands" VALUES(3,4,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(3,5,1,19,3,0,'loss');
INSERT INTO "hands" VALUES(3,5,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(3,6,1,15,2,0,'loss');
INSERT INTO "hands" VALUES(3,6,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(3,7,1,22,3,1,'loss');
INSERT INTO "hands" VALUES(3,7,2,19,2,0,NULL);
INSERT INTO "hands" VALUES(3,8,1,18,2,0,'tie');
INSERT INTO "hands" VALUES(3,8,2,18,3,0,NULL);
INSERT INTO "hands" VALUES(3,9,1,17,2,0,'loss');
INSERT INTO "hands" VALUES(3,9,2,19,4,0,NULL);
INSERT INTO "hands" VALUES(3,10,1,19,3,0,'tie');
INSERT INTO "hands" VALUES(3,10,2,19,3,0,NULL);
INSERT INTO "hands" VALUES(3,11,1,23,4,1,'loss');
INSERT INTO "hands" VALUES(3,11,2,21,3,0,NULL);
INSERT INTO "hands" VALUES(3,12,1,19,2,0,'tie');
INSERT INTO "hands" VALUES(3,12,2,19,3,0,NULL);
INSERT INTO "hands" VALUES(3,13,1,19,4,0,'tie');
INSERT INTO "hands" VALUES(3,13,2,19,3,0,NULL);
INSERT INTO "hands" VALUES(3,14,1,18,2,0,'win');
INSERT INTO "hands" VALUES(3,14,2,25,3,1,NULL);
INSERT INTO "hands" VALUES(3,15,1,19,2,0,'loss');
INSERT INTO "hands" VALUES(3,15,2,20,4,0,NULL);
INSERT INTO "hands" VALUES(3,16,1,19,3,0,'loss');
INSERT INTO "hands" VALUES(3,16,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(3,17,1,13,2,0,'loss');
INSERT INTO "hands" VALUES(3,17,2,17,3,0,NULL);
INSERT INTO "hands" VALUES(3,18,1,18,3,0,'win');
INSERT INTO "hands" VALUES(3,18,2,24,3,1,NULL);
INSERT INTO "hands" VALUES(3,19,1,17,2,0,'loss');
INSERT INTO "hands" VALUES(3,19,2,19,2,0,NULL);
INSERT INTO "hands" VALUES(3,20,1,23,6,1,'loss');
INSERT INTO "hands" VALUES(3,20,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(3,21,1,22,3,1,'loss');
INSERT INTO "hands" VALUES(3,21,2,21,3,0,NULL);
INSERT INTO "hands" VALUES(3,22,1,17,3,0,'win');
INSERT INTO "hands" VALUES(3,22,2,23,4,1,NULL);
INSERT INTO "hands" VALUES(3,23,1,17,2,0,'tie');
INSERT INTO "hands" VALUES(3,23,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(3,24,1,20,2,0,'win');
INSERT INTO "hands" VALUES(3,24,2,25,5,1,NULL);
INSERT INTO "hands" VALUES(3,25,1,22,3,1,'loss');
INSERT INTO "hands" VALUES(3,25,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(3,26,1,19,4,0,'win');
INSERT INTO "hands" VALUES(3,26,2,17,3,0,NULL);
INSERT INTO "hands" VALUES(3,27,1,17,2,0,'win');
INSERT INTO "hands" VALUES(3,27,2,22,4,1,NULL);
INSERT INTO "hands" VALUES(3,28,1,20,2,0,'win');
INSERT INTO "hands" VALUES(3,28,2,18,2,0,NULL);
INSERT INTO "hands" VALUES(3,29,1,22,4,1,'loss');
INSERT INTO "hands" VALUES(3,29,2,21,2,0,NULL);
INSERT INTO "hands" VALUES(3,30,1,20,2,0,'win');
INSERT INTO "hands" VALUES(3,30,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(3,31,1,19,2,0,'win');
INSERT INTO "hands" VALUES(3,31,2,22,3,1,NULL);
INSERT INTO "hands" VALUES(3,32,1,19,3,0,'tie');
INSERT INTO "hands" VALUES(3,32,2,19,2,0,NULL);
CREATE TABLE players (
	run_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	max_hit INTEGER, 
	settings JSON, 
	CONSTRAINT pk_players PRIMARY KEY (run_id, seat), 
	CONSTRAINT fk_players_runs FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "players" VALUES(1,1,'A',NULL,'{"bankroll": "1000.00", "bet": "hilo-1.00-5.00-9.00", "strategy": "basic"}');
INSERT INTO "players" VALUES(1,2,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(2,1,'Player',NULL,'{"bankroll": "1000.00", "bet": "10.00", "strategy": "basic"}');
INSERT INTO "players" VALUES(2,2,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(3,1,'A',NULL,'{"bankroll": "100000.00", "bet": "martingale-1.00", "strategy": "basic"}');
INSERT INTO "players" VALUES(3,2,'Dealer',NULL,NULL);
CREATE TABLE rounds (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	trial_no INTEGER NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (run_id, round_no), 
	CONSTRAINT fk_rounds_trials FOREIGN KEY(run_id, trial_no) REFERENCES trials (run_id, trial_no) ON DELETE CASCADE, 
	CONSTRAINT fk_rounds_runs FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "rounds" VALUES(1,1,1);
INSERT INTO "rounds" VALUES(1,2,1);
INSERT INTO "rounds" VALUES(1,3,1);
INSERT INTO "rounds" VALUES(1,4,1);
INSERT INTO "rounds" VALUES(1,5,1);
INSERT INTO "rounds" VALUES(1,6,1);
INSERT INTO "rounds" VALUES(1,7,1);
INSERT INTO "rounds" VALUES(1,8,1);
INSERT INTO "rounds" VALUES(1,9,1);
INSERT INTO "rounds" VALUES(1,10,1);
INSERT INTO "rounds" VALUES(1,11,1);
INSERT INTO "rounds" VALUES(1,12,1);
INSERT INTO "rounds" VALUES(1,13,1);
INSERT INTO "rounds" VALUES(1,14,1);
INSERT INTO "rounds" VALUES(1,15,1);
INSERT INTO "rounds" VALUES(1,16,1);
INSERT INTO "rounds" VALUES(1,17,1);
INSERT INTO "rounds" VALUES(1,18,1);
INSERT INTO "rounds" VALUES(1,19,1);
INSERT INTO "rounds" VALUES(1,20,1);
INSERT INTO "rounds" VALUES(1,21,1);
INSERT INTO "rounds" VALUES(1,22,1);
INSERT INTO "rounds" VALUES(1,23,1);
INSERT INTO "rounds" VALUES(1,24,1);
INSERT INTO "rounds" VALUES(2,1,1);
INSERT INTO "rounds" VALUES(3,1,1);
INSERT INTO "rounds" VALUES(3,2,1);
INSERT INTO "rounds" VALUES(3,3,1);
INSERT INTO "rounds" VALUES(3,4,1);
INSERT INTO "rounds" VALUES(3,5,1);
INSERT INTO "rounds" VALUES(3,6,1);
INSERT INTO "rounds" VALUES(3,7,1);
INSERT INTO "rounds" VALUES(3,8,1);
INSERT INTO "rounds" VALUES(3,9,1);
INSERT INTO "rounds" VALUES(3,10,1);
INSERT INTO "rounds" VALUES(3,11,1);
INSERT INTO "rounds" VALUES(3,12,1);
INSERT INTO "rounds" VALUES(3,13,1);
INSERT INTO "rounds" VALUES(3,14,1);
INSERT INTO "rounds" VALUES(3,15,1);
INSERT INTO "rounds" VALUES(3,16,1);
INSERT INTO "rounds" VALUES(3,17,1);
INSERT INTO "rounds" VALUES(3,18,1);
INSERT INTO "rounds" VALUES(3,19,1);
INSERT INTO "rounds" VALUES(3,20,1);
INSERT INTO "rounds" VALUES(3,21,1);
INSERT INTO "rounds" VALUES(3,22,1);
INSERT INTO "rounds" VALUES(3,23,1);
INSERT INTO "rounds" VALUES(3,24,1);
INSERT INTO "rounds" VALUES(3,25,1);
INSERT INTO "rounds" VALUES(3,26,1);
INSERT INTO "rounds" VALUES(3,27,1);
INSERT INTO "rounds" VALUES(3,28,1);
INSERT INTO "rounds" VALUES(3,29,1);
INSERT INTO "rounds" VALUES(3,30,1);
INSERT INTO "rounds" VALUES(3,31,1);
INSERT INTO "rounds" VALUES(3,32,1);
CREATE TABLE runs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uid TEXT NOT NULL, 
	game TEXT NOT NULL, 
	created_at TEXT NOT NULL, 
	label TEXT, 
	note TEXT, 
	deck_id INTEGER NOT NULL, 
	deck_source TEXT NOT NULL, 
	seed INTEGER, 
	trials INTEGER NOT NULL, 
	rules JSON NOT NULL, 
	version TEXT NOT NULL, 
	CONSTRAINT ck_runs_trials CHECK (trials > 0), 
	CONSTRAINT fk_runs_decks FOREIGN KEY(deck_id) REFERENCES decks (id), 
	CONSTRAINT uq_runs_label UNIQUE (label), 
	CONSTRAINT uq_runs_uid UNIQUE (uid)
);
INSERT INTO "runs" VALUES(1,'4fcfc740-e05d-4095-be45-b8d895e44ee8','blackjack','2026-12-26 10:16:36',NULL,NULL,1,'52-card deck',1,1,'{"rounds": 24, "payout": "any-21", "reshuffle": "empty"}','0.2.0');
INSERT INTO "runs" VALUES(2,'421d87a8-575d-4722-807c-a92189e0e4d6','blackjack','2026-12-26 10:16:38',NULL,NULL,2,'2-deck shoe',5153,1,'{"rounds": 1, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 2, "soft_17": "hit", "double": "any", "split_hands": 4, "surrender": "late"}','0.2.0');
INSERT INTO "runs" VALUES(3,'bf008b18-061f-4a22-9173-fe490453fceb','blackjack','2026-12-26 10:16:40',NULL,NULL,1,'52-card deck',1,1,'{"rounds": 32, "payout": "any-21", "reshuffle": "every-round"}','0.2.0');
CREATE TABLE sweep_counts (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	block_no INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	ties INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	busts INTEGER NOT NULL, 
	CONSTRAINT pk_sweep_counts PRIMARY KEY (sweep_id, point_no, seat, block_no), 
	CONSTRAINT fk_sweep_counts_sweep_points FOREIGN KEY(sweep_id, point_no, seat) REFERENCES sweep_points (sweep_id, point_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_counts" VALUES(1,1,1,1,22,4,34,11);
INSERT INTO "sweep_counts" VALUES(1,1,1,2,25,3,32,6);
INSERT INTO "sweep_counts" VALUES(2,1,1,1,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,1,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,2,0,0,5,2);
INSERT INTO "sweep_counts" VALUES(3,1,1,3,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,4,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,5,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,6,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,7,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,8,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,9,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,10,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,11,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,12,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,13,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,14,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,15,1,1,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,16,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,17,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,18,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,19,2,0,4,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,20,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,21,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,22,0,0,6,2);
INSERT INTO "sweep_counts" VALUES(3,1,1,23,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,24,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,25,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,26,4,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,27,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,28,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,29,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,30,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(3,1,2,1,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,2,5,0,0,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,3,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,4,3,0,2,1);
INSERT INTO "sweep_counts" VALUES(3,1,2,5,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,6,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,7,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,8,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,9,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,10,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,11,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,12,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,13,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,14,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,15,3,1,1,1);
INSERT INTO "sweep_counts" VALUES(3,1,2,16,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,17,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,18,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,19,4,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,20,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,21,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,22,6,0,0,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,23,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,24,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,25,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,26,2,0,4,2);
INSERT INTO "sweep_counts" VALUES(3,1,2,27,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,28,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,29,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,30,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(4,1,1,1,1,1,0,0);
INSERT INTO "sweep_counts" VALUES(4,1,1,2,1,0,1,0);
INSERT INTO "sweep_counts" VALUES(4,1,2,1,0,1,1,1);
INSERT INTO "sweep_counts" VALUES(4,1,2,2,1,0,1,0);
INSERT INTO "sweep_counts" VALUES(4,2,1,1,1,1,0,0);
INSERT INTO "sweep_counts" VALUES(4,2,1,2,1,0,1,0);
INSERT INTO "sweep_counts" VALUES(4,2,2,1,0,1,1,1);
INSERT INTO "sweep_counts" VALUES(4,2,2,2,1,0,1,0);
CREATE TABLE sweep_details (
	sweep_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	label TEXT, 
	note TEXT, 
	rotates_seats BOOLEAN NOT NULL, 
	precision DOUBLE, 
	CONSTRAINT pk_sweep_details PRIMARY KEY (sweep_id), 
	CONSTRAINT uq_sweep_details_label UNIQUE (label), 
	CONSTRAINT fk_sweep_details_sweeps FOREIGN KEY(sweep_id) REFERENCES sweeps (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_details" VALUES(1,'blackjack',NULL,NULL,0,NULL);
INSERT INTO "sweep_details" VALUES(2,'blackjack',NULL,NULL,0,NULL);
INSERT INTO "sweep_details" VALUES(3,'jackblack',NULL,NULL,1,NULL);
INSERT INTO "sweep_details" VALUES(4,'jackblack',NULL,NULL,0,NULL);
CREATE TABLE sweep_grid (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	settings TEXT NOT NULL, 
	players JSON NOT NULL, 
	rules JSON NOT NULL, 
	deck_id INTEGER NOT NULL, 
	deck_source TEXT NOT NULL, 
	CONSTRAINT pk_sweep_grid PRIMARY KEY (sweep_id, point_no), 
	CONSTRAINT fk_sweep_grid_decks FOREIGN KEY(deck_id) REFERENCES decks (id), 
	CONSTRAINT fk_sweep_grid_sweeps FOREIGN KEY(sweep_id) REFERENCES sweeps (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_grid" VALUES(1,1,'{}','[{"max_hit": null, "settings": {"bankroll": "1000.00", "bet": "hilo-1.00-5.00-9.00", "strategy": "basic"}}, {"max_hit": null, "settings": null}]','{"rounds": 60, "payout": "any-21", "reshuffle": "empty"}',1,'52-card deck');
INSERT INTO "sweep_grid" VALUES(2,1,'{}','[{"max_hit": null, "settings": {"bankroll": "1000.00", "bet": "10.00", "strategy": "basic"}}, {"max_hit": null, "settings": null}]','{"rounds": 1, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 2, "soft_17": "hit", "double": "any", "split_hands": 4, "surrender": "late"}',2,'2-deck shoe');
INSERT INTO "sweep_grid" VALUES(3,1,'{}','[{"max_hit": null, "settings": {"strategy": "chase"}}, {"max_hit": 22, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',3,'d.deck');
INSERT INTO "sweep_grid" VALUES(4,1,'{"A": 20}','[{"max_hit": 20, "settings": null}, {"max_hit": 22, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',3,'d.deck');
INSERT INTO "sweep_grid" VALUES(4,2,'{"A": "mine.py"}','[{"max_hit": null, "settings": {"strategy": "mine.py", "source": "from limits import LIMIT\n\n\ndef decide(view):\n    return \"hit\" if view.total <= LIMIT else \"stand\"\n", "sha256": "d0b2615370c281009a4d0ef7940d6285976896714917f187cf63089bf904c182"}}, {"max_hit": 22, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',3,'d.deck');
CREATE TABLE sweep_measures (
	sweep_id INTEGER NOT NULL, 
	measure_no INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	CONSTRAINT pk_sweep_measures PRIMARY KEY (sweep_id, measure_no), 
	CONSTRAINT fk_sweep_measures_sweeps FOREIGN KEY(sweep_id) REFERENCES sweeps (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_measures" VALUES(1,1,'return_per_unit_bet','return','player');
INSERT INTO "sweep_measures" VALUES(1,2,'ruin_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(1,3,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(1,4,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(1,5,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(1,6,'bust_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(1,7,'bet_cents','money','player');
INSERT INTO "sweep_measures" VALUES(1,8,'net_cents','money','player');
INSERT INTO "sweep_measures" VALUES(2,1,'return_per_unit_bet','return','player');
INSERT INTO "sweep_measures" VALUES(2,2,'ruin_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(2,3,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(2,4,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(2,5,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(2,6,'bust_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(2,7,'bet_cents','money','player');
INSERT INTO "sweep_measures" VALUES(2,8,'net_cents','money','player');
INSERT INTO "sweep_measures" VALUES(3,1,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(3,2,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(3,3,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(3,4,'bust_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(3,5,'win_rate','rate','seat');
INSERT INTO "sweep_measures" VALUES(3,6,'tie_rate','rate','seat');
INSERT INTO "sweep_measures" VALUES(3,7,'loss_rate','rate','seat');
INSERT INTO "sweep_measures" VALUES(3,8,'bust_rate','rate','seat');
INSERT INTO "sweep_measures" VALUES(4,1,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(4,2,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(4,3,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(4,4,'bust_rate','rate','player');
CREATE TABLE "sweep_players" (
	sweep_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	first_max_hit INTEGER, 
	last_max_hit INTEGER, 
	vary_no INTEGER, 
	CONSTRAINT pk_sweep_players PRIMARY KEY (sweep_id, seat), 
	CONSTRAINT fk_sweep_players_sweeps FOREIGN KEY(sweep_id) REFERENCES sweeps (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_players" VALUES(1,1,'A',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(1,2,'Dealer',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(2,1,'Player',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(2,2,'Dealer',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(3,1,'A',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(3,2,'B',22,22,NULL);
INSERT INTO "sweep_players" VALUES(4,1,'A',NULL,NULL,1);
INSERT INTO "sweep_players" VALUES(4,2,'B',22,22,NULL);
CREATE TABLE "sweep_points" (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	max_hit INTEGER, 
	CONSTRAINT pk_sweep_points PRIMARY KEY (sweep_id, point_no, seat), 
	CONSTRAINT fk_sweep_points_sweep_players FOREIGN KEY(sweep_id, seat) REFERENCES sweep_players (sweep_id, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_points" VALUES(1,1,1,NULL);
INSERT INTO "sweep_points" VALUES(2,1,1,NULL);
INSERT INTO "sweep_points" VALUES(3,1,1,NULL);
INSERT INTO "sweep_points" VALUES(3,1,2,22);
INSERT INTO "sweep_points" VALUES(4,1,1,20);
INSERT INTO "sweep_points" VALUES(4,1,2,22);
INSERT INTO "sweep_points" VALUES(4,2,1,NULL);
INSERT INTO "sweep_points" VALUES(4,2,2,22);
CREATE TABLE sweep_samples (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	measure_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	block_no INTEGER NOT NULL, 
	numerator INTEGER, 
	denominator INTEGER, 
	CONSTRAINT pk_sweep_samples PRIMARY KEY (sweep_id, point_no, measure_no, seat, block_no), 
	CONSTRAINT fk_sweep_samples_sweep_grid FOREIGN KEY(sweep_id, point_no) REFERENCES sweep_grid (sweep_id, point_no) ON DELETE CASCADE, 
	CONSTRAINT fk_sweep_samples_sweep_measures FOREIGN KEY(sweep_id, measure_no) REFERENCES sweep_measures (sweep_id, measure_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_samples" VALUES(1,1,1,1,1,-1900,23200);
INSERT INTO "sweep_samples" VALUES(1,1,1,1,2,-2350,14000);
INSERT INTO "sweep_samples" VALUES(1,1,2,1,1,0,1);
INSERT INTO "sweep_samples" VALUES(1,1,2,1,2,0,1);
INSERT INTO "sweep_samples" VALUES(1,1,7,1,0,37200,NULL);
INSERT INTO "sweep_samples" VALUES(1,1,8,1,0,-4250,NULL);
INSERT INTO "sweep_samples" VALUES(2,1,1,1,1,-500,1000);
INSERT INTO "sweep_samples" VALUES(2,1,2,1,1,0,1);
INSERT INTO "sweep_samples" VALUES(2,1,7,1,0,1000,NULL);
INSERT INTO "sweep_samples" VALUES(2,1,8,1,0,-500,NULL);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,1,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,2,2,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,3,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,4,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,5,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,6,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,7,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,8,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,9,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,10,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,11,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,12,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,13,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,14,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,15,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,16,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,17,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,18,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,19,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,20,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,21,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,22,2,6);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,23,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,24,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,25,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,26,1,6);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,27,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,28,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,29,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,1,30,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,1,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,2,3,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,3,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,4,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,5,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,6,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,7,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,8,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,9,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,10,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,11,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,12,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,13,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,14,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,15,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,16,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,17,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,18,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,19,6,6);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,20,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,21,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,22,4,6);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,23,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,24,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,25,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,26,5,6);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,27,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,28,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,29,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,5,2,30,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,1,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,2,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,3,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,4,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,5,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,6,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,7,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,8,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,9,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,10,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,11,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,12,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,13,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,14,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,15,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,16,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,17,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,18,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,19,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,20,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,21,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,22,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,23,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,24,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,25,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,26,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,27,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,28,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,29,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,1,30,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,1,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,2,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,3,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,4,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,5,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,6,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,7,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,8,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,9,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,10,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,11,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,12,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,13,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,14,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,15,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,16,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,17,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,18,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,19,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,20,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,21,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,22,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,23,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,24,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,25,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,26,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,27,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,28,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,29,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,6,2,30,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,1,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,2,3,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,3,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,4,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,5,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,6,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,7,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,8,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,9,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,10,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,11,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,12,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,13,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,14,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,15,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,16,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,17,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,18,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,19,6,6);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,20,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,21,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,22,4,6);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,23,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,24,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,25,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,26,5,6);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,27,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,28,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,29,5,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,1,30,4,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,1,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,2,2,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,3,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,4,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,5,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,6,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,7,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,8,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,9,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,10,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,11,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,12,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,13,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,14,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,15,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,16,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,17,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,18,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,19,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,20,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,21,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,22,2,6);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,23,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,24,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,25,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,26,1,6);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,27,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,28,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,29,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,7,2,30,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,1,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,2,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,3,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,4,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,5,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,6,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,7,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,8,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,9,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,10,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,11,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,12,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,13,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,14,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,15,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,16,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,17,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,18,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,19,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,20,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,21,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,22,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,23,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,24,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,25,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,26,1,6);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,27,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,28,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,29,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,1,30,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,1,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,2,2,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,3,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,4,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,5,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,6,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,7,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,8,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,9,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,10,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,11,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,12,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,13,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,14,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,15,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,16,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,17,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,18,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,19,0,6);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,20,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,21,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,22,2,6);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,23,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,24,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,25,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,26,1,6);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,27,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,28,1,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,29,0,5);
INSERT INTO "sweep_samples" VALUES(3,1,8,2,30,1,5);
CREATE TABLE sweep_tags (
	sweep_id INTEGER NOT NULL, 
	tag TEXT NOT NULL, 
	CONSTRAINT pk_sweep_tags PRIMARY KEY (sweep_id, tag), 
	CONSTRAINT fk_sweep_tags_sweeps FOREIGN KEY(sweep_id) REFERENCES sweeps (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE sweeps (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uid TEXT NOT NULL, 
	created_at TEXT NOT NULL, 
	deck_id INTEGER NOT NULL, 
	deck_source TEXT NOT NULL, 
	seed INTEGER NOT NULL, 
	trials INTEGER NOT NULL, 
	rules JSON NOT NULL, 
	version TEXT NOT NULL, 
	CONSTRAINT ck_sweeps_trials CHECK (trials > 0), 
	CONSTRAINT fk_sweeps_decks FOREIGN KEY(deck_id) REFERENCES decks (id), 
	CONSTRAINT uq_sweeps_uid UNIQUE (uid)
);
INSERT INTO "sweeps" VALUES(1,'f0c41982-4fa1-4bb5-a29c-31d21d3f0c8d','2026-12-26 10:16:43',1,'52-card deck',1,2,'{"rounds": 60, "payout": "any-21", "reshuffle": "empty"}','0.2.0');
INSERT INTO "sweeps" VALUES(2,'5805ac34-fd15-43f5-84c9-5885ed1708a4','2026-12-26 10:16:45',2,'2-deck shoe',5153,1,'{"rounds": 1, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 2, "soft_17": "hit", "double": "any", "split_hands": 4, "surrender": "late"}','0.2.0');
INSERT INTO "sweeps" VALUES(3,'624acb7f-d54d-438e-b747-89c7c4c3af17','2026-12-26 10:16:48',3,'d.deck',1,30,'{"symbols": "mixed", "last_round": "finish"}','0.2.0');
INSERT INTO "sweeps" VALUES(4,'0e1ca81c-8462-494c-a79c-fc30ead53ee5','2026-12-26 10:16:51',3,'d.deck',1,2,'{"symbols": "mixed", "last_round": "finish"}','0.2.0');
CREATE TABLE tags (
	run_id INTEGER NOT NULL, 
	tag TEXT NOT NULL, 
	CONSTRAINT pk_tags PRIMARY KEY (run_id, tag), 
	CONSTRAINT fk_tags_runs FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE tallies (
	run_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	ties INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	CONSTRAINT pk_tallies PRIMARY KEY (run_id, seat), 
	CONSTRAINT fk_tallies_players FOREIGN KEY(run_id, seat) REFERENCES players (run_id, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(1,1,11,0,13);
INSERT INTO "tallies" VALUES(2,1,0,0,1);
INSERT INTO "tallies" VALUES(3,1,11,6,15);
CREATE TABLE trials (
	run_id INTEGER NOT NULL, 
	trial_no INTEGER NOT NULL, 
	first_round INTEGER NOT NULL, 
	round_count INTEGER NOT NULL, 
	ending TEXT NOT NULL, 
	CONSTRAINT pk_trials PRIMARY KEY (run_id, trial_no), 
	CONSTRAINT fk_trials_runs FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "trials" VALUES(1,1,1,24,'played');
INSERT INTO "trials" VALUES(2,1,1,1,'played');
INSERT INTO "trials" VALUES(3,1,1,32,'played');
CREATE TABLE war_draws (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	war_no INTEGER NOT NULL, 
	face_up BOOLEAN NOT NULL, 
	CONSTRAINT pk_war_draws PRIMARY KEY (run_id, round_no, seat, position), 
	CONSTRAINT fk_war_draws_draws FOREIGN KEY(run_id, round_no, seat, position) REFERENCES draws (run_id, round_no, seat, position) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE wars (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	war_no INTEGER NOT NULL, 
	rank INTEGER NOT NULL, 
	tied_players INTEGER NOT NULL, 
	CONSTRAINT pk_wars PRIMARY KEY (run_id, round_no, war_no), 
	CONSTRAINT fk_wars_rounds FOREIGN KEY(run_id, round_no) REFERENCES rounds (run_id, round_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE VIEW blackjack_hands AS 
SELECT b.run_id, b.round_no, b.seat, CAST(coalesce(m.hand_no, 1) AS INTEGER) AS hand_no, p.name,
    (SELECT group_concat(face, ' ')
     FROM (SELECT c.face
           FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
           WHERE d.run_id = b.run_id AND d.round_no = b.round_no AND d.seat = b.seat
               AND (m.hand_no IS NULL
                    OR d.position - m.first_position BETWEEN 0 AND m.card_count - 1)
           ORDER BY d.position)) AS cards,
    CAST(coalesce(m.total, h.total) AS INTEGER) AS total,
    coalesce(m.actions, rtrim(
        replace(hex(zeroblob(h.card_count - 2)), '00', 'hit ') ||
        CASE WHEN h.total >= 21 THEN ''
             WHEN dealer.total = 21 AND dealer.card_count = 2
                 AND json_extract(r.rules, '$.table') = 'casino' THEN ''
             ELSE 'stand' END)) AS actions,
    CAST(coalesce(m.stake_cents, b.bet_cents) AS INTEGER) AS stake_cents,
    CAST(coalesce(m.net_cents, b.net_cents) AS INTEGER) AS net_cents,
    CASE WHEN m.net_cents > 0 THEN 'win' WHEN m.net_cents < 0 THEN 'loss'
         WHEN m.net_cents = 0 THEN 'tie' ELSE h.outcome END AS outcome,
    CAST((SELECT c.max_value
          FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
          WHERE d.run_id = b.run_id AND d.round_no = b.round_no AND d.seat = dealer.seat
              AND d.position = 1) AS INTEGER) AS dealer_shows
FROM blackjack_bets b
CROSS JOIN runs r ON r.id = b.run_id
CROSS JOIN players p ON p.run_id = b.run_id AND p.seat = b.seat
CROSS JOIN hands h ON h.run_id = b.run_id AND h.round_no = b.round_no AND h.seat = b.seat
CROSS JOIN hands dealer
    ON dealer.run_id = b.run_id AND dealer.round_no = b.round_no AND dealer.outcome IS NULL
LEFT JOIN blackjack_moves m
    ON m.run_id = b.run_id AND m.round_no = b.round_no AND m.seat = b.seat;
CREATE VIEW sweep_results AS
SELECT sweep_id, label, game, point_no, settings, scope,
    CAST(nullif(seat, 0) AS INTEGER) AS seat,
    CAST((SELECT name FROM sweep_players p
          WHERE p.sweep_id = g.sweep_id AND p.seat = player AND scope = 'player') AS TEXT) AS name,
    name AS measure,
    CAST(iif(y IS NULL, x, r) AS REAL) AS value,
    CAST(iif(is_rate AND v IS NOT NULL AND min(r, 1 - r) * m < 30, iif((r - 0.5 / m) > 0, ((r - 0.5 / m) + (3.8414588206941254 / m) / 2 - sqrt((3.8414588206941254 / m) * ((r - 0.5 / m) * (1 - (r - 0.5 / m)) + (3.8414588206941254 / m) / 4))) / (1 + (3.8414588206941254 / m)), 0), r - 1.959963984540054 * sqrt(v)) AS REAL) AS low,
    CAST(iif(is_rate AND v IS NOT NULL AND min(r, 1 - r) * m < 30, 1 - iif((1 - r - 0.5 / m) > 0, ((1 - r - 0.5 / m) + (3.8414588206941254 / m) / 2 - sqrt((3.8414588206941254 / m) * ((1 - r - 0.5 / m) * (1 - (1 - r - 0.5 / m)) + (3.8414588206941254 / m) / 4))) / (1 + (3.8414588206941254 / m)), 0), r + 1.959963984540054 * sqrt(v)) AS REAL) AS high,
    CAST(x AS INTEGER) AS numerator,
    CAST(y AS INTEGER) AS denominator
FROM (SELECT *, seat AS player FROM (
    SELECT *, 1.0 * iif(v > 0 AND r > 0 AND r < 1, min(y, r * (1 - r) / v), y) AS m
    FROM (
    SELECT *, iif(n >= 30, max(xx - 2 * r * xy + r * r * yy, 0) * n / (n - 1) / y / y, NULL) AS v
    FROM (
    SELECT sweep_id, point_no, measure_no, seat, kind = 'rate' AS is_rate, count(*) AS n,
        sum(x) AS x, sum(y) AS y, total(x) / total(y) AS r,
        total(x * x) AS xx, total(x * y) AS xy, total(y * y) AS yy
    FROM (
    SELECT sweep_id, point_no, measure_no, seat, kind, numerator AS x, denominator AS y
    FROM sweep_samples JOIN sweep_measures USING (sweep_id, measure_no))
    GROUP BY sweep_id, point_no, measure_no, seat
    UNION ALL
    SELECT sweep_id, point_no, measure_no, seat, kind = 'rate' AS is_rate, count(*) AS n,
        sum(x) AS x, sum(y) AS y, total(x) / total(y) AS r,
        total(x * x) AS xx, total(x * y) AS xy, total(y * y) AS yy
    FROM (
    SELECT sweep_id, point_no, measure_no, seat, kind,
        CASE name WHEN 'win_rate' THEN wins WHEN 'tie_rate' THEN ties
                  WHEN 'loss_rate' THEN losses ELSE busts END AS x,
        wins + ties + losses AS y
    FROM sweep_counts JOIN sweep_measures USING (sweep_id)
    WHERE scope = 'player' AND name IN ('win_rate', 'tie_rate', 'loss_rate', 'bust_rate'))
    GROUP BY sweep_id, point_no, measure_no, seat))))
CROSS JOIN sweep_details USING (sweep_id)
CROSS JOIN sweep_grid g USING (sweep_id, point_no)
CROSS JOIN sweep_measures USING (sweep_id, measure_no);
CREATE VIEW run_summary AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT r.id AS run_id, r.id, r.uid, r.created_at, r.game, r.label, r.note,
    CAST((SELECT group_concat(tag, ', ')
          FROM (SELECT tag FROM tags WHERE run_id = r.id ORDER BY tag)) AS TEXT) AS tags,
    r.deck_id, r.deck_source,
    CAST((SELECT size FROM decks WHERE id = r.deck_id) AS INTEGER) AS deck_size,
    r.seed, r.trials, r.rules,
    CAST((SELECT group_concat(name, ', ')
          FROM (SELECT name FROM players WHERE run_id = r.id ORDER BY seat)) AS TEXT) AS players,
    CAST((SELECT count(*) FROM players WHERE run_id = r.id) - (r.game = 'blackjack')
         AS INTEGER) AS player_count,
    CAST(coalesce((SELECT max(round_no) FROM rounds WHERE run_id = r.id), 0) AS INTEGER) AS rounds,
    CAST(CASE r.game WHEN 'blackjack'
        THEN (SELECT group_concat(name, ', ') FROM (
            SELECT name
            FROM (SELECT seat, name, net, max(net) OVER () AS most
                  FROM (SELECT p.seat, p.name,
                            (SELECT sum(net_cents) FROM blackjack_bets
                             WHERE run_id = p.run_id AND seat = p.seat) AS net
                        FROM tallies t JOIN players p USING (run_id, seat)
                        WHERE t.run_id = r.id LIMIT -1))
            WHERE net = most AND net > 0
            ORDER BY seat))
        ELSE (SELECT group_concat(name, ', ') FROM (
            SELECT p.name
            FROM tallies t JOIN players p USING (run_id, seat)
            WHERE t.run_id = r.id AND t.wins > 0
              AND t.wins = (SELECT max(wins) FROM tallies WHERE run_id = r.id)
            ORDER BY t.seat))
    END AS TEXT) AS leader
FROM runs r;
CREATE VIEW player_results AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT t.run_id, r.game, r.label, t.seat, p.name, p.max_hit, t.wins, t.ties, t.losses,
    CAST(t.wins + t.ties + t.losses AS INTEGER) AS played,
    CAST(1.0 * t.wins / nullif(t.wins + t.ties + t.losses, 0) AS REAL) AS win_rate,
    CAST(1.0 * t.ties / nullif(t.wins + t.ties + t.losses, 0) AS REAL) AS tie_rate,
    CAST(1.0 * t.losses / nullif(t.wins + t.ties + t.losses, 0) AS REAL) AS loss_rate,
    CAST(coalesce(
        p.max_hit,
        CASE WHEN json_valid(p.settings) THEN json_extract(p.settings, '$.strategy') END,
        CASE WHEN json_valid(r.rules) THEN json_extract(r.rules, '$.policy') END
    ) AS TEXT) AS strategy
FROM tallies t
JOIN players p USING (run_id, seat)
JOIN runs r ON r.id = t.run_id;
CREATE VIEW hand_details AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT h.run_id, o.trial_no, h.round_no, h.seat, p.name,
    CAST((SELECT group_concat(face, ' ')
          FROM (SELECT c.face
                FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
                WHERE d.run_id = h.run_id AND d.round_no = h.round_no AND d.seat = h.seat
                ORDER BY d.position)) AS TEXT) AS cards,
    h.total, h.card_count, h.busted, h.outcome, r.game
FROM hands h
CROSS JOIN runs r ON r.id = h.run_id
CROSS JOIN rounds o ON o.run_id = h.run_id AND o.round_no = h.round_no
CROSS JOIN players p ON p.run_id = h.run_id AND p.seat = h.seat;
CREATE VIEW draw_details AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT d.run_id, d.round_no, d.seat, p.name, d.position, d.card_no,
    c.kind, c.face, c.min_value, c.max_value, d.value, r.game
FROM draws d
CROSS JOIN runs r ON r.id = d.run_id
CROSS JOIN players p ON p.run_id = d.run_id AND p.seat = d.seat
CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no;
CREATE VIEW trial_results AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT run_id, game, label, trial_no, seat, name, max_hit, wins, ties, losses,
    CAST(wins + ties + losses AS INTEGER) AS played,
    CAST(1.0 * wins / nullif(wins + ties + losses, 0) AS REAL) AS win_rate,
    busts, average_total, net_cents, rounds, ending
FROM (
  SELECT t.run_id, r.game, r.label, t.trial_no, p.seat, p.name, p.max_hit,
    CAST(CASE r.game WHEN 'war' THEN CASE WHEN NOT EXISTS (
            SELECT 1 FROM hands
            WHERE run_id = t.run_id AND round_no = t.first_round + t.round_count - 1
              AND seat = p.seat AND total > 0)
        THEN 'loss' WHEN t.ending = 'winner' THEN 'win' ELSE 'tie' END = 'win'
    ELSE (SELECT count(*) FROM hands WHERE outcome = 'win' AND run_id = t.run_id AND seat = p.seat
          AND round_no BETWEEN t.first_round AND t.first_round + t.round_count - 1) END AS INTEGER) AS wins,
    CAST(CASE r.game WHEN 'war' THEN CASE WHEN NOT EXISTS (
            SELECT 1 FROM hands
            WHERE run_id = t.run_id AND round_no = t.first_round + t.round_count - 1
              AND seat = p.seat AND total > 0)
        THEN 'loss' WHEN t.ending = 'winner' THEN 'win' ELSE 'tie' END = 'tie'
    ELSE (SELECT count(*) FROM hands WHERE outcome = 'tie' AND run_id = t.run_id AND seat = p.seat
          AND round_no BETWEEN t.first_round AND t.first_round + t.round_count - 1) END AS INTEGER) AS ties,
    CAST(CASE r.game WHEN 'war' THEN CASE WHEN NOT EXISTS (
            SELECT 1 FROM hands
            WHERE run_id = t.run_id AND round_no = t.first_round + t.round_count - 1
              AND seat = p.seat AND total > 0)
        THEN 'loss' WHEN t.ending = 'winner' THEN 'win' ELSE 'tie' END = 'loss'
    ELSE (SELECT count(*) FROM hands WHERE outcome = 'loss' AND run_id = t.run_id AND seat = p.seat
          AND round_no BETWEEN t.first_round AND t.first_round + t.round_count - 1) END AS INTEGER) AS losses,
    CAST((SELECT sum(busted) FROM hands WHERE run_id = t.run_id AND seat = p.seat
          AND round_no BETWEEN t.first_round AND t.first_round + t.round_count - 1) AS INTEGER) AS busts,
    CAST((SELECT avg(total) FROM hands WHERE run_id = t.run_id AND seat = p.seat
          AND round_no BETWEEN t.first_round AND t.first_round + t.round_count - 1) AS REAL) AS average_total,
    CAST((SELECT sum(net_cents) FROM blackjack_bets WHERE run_id = t.run_id AND seat = p.seat
          AND round_no BETWEEN t.first_round AND t.first_round + t.round_count - 1) AS INTEGER) AS net_cents,
    t.round_count AS rounds, t.ending
  FROM trials t
  CROSS JOIN runs r ON r.id = t.run_id
  CROSS JOIN tallies y ON y.run_id = t.run_id
  CROSS JOIN players p ON p.run_id = y.run_id AND p.seat = y.seat);
CREATE VIEW war_opening_hands AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT t.run_id, t.trial_no, p.seat, p.name,
    CAST((SELECT group_concat(face, ' ') FROM (
        SELECT c.face, c.min_value AS rank,
            row_number() OVER (ORDER BY d.round_no, d.position) AS place
        FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
        WHERE d.run_id = t.run_id AND d.seat = p.seat AND d.round_no
            BETWEEN t.first_round AND t.first_round + min(t.round_count, (SELECT 52 / count(*) FROM players WHERE run_id = t.run_id)) - 1
        ) WHERE place <= (SELECT 52 / count(*) FROM players WHERE run_id = t.run_id)) AS TEXT) AS cards,
    CAST((SELECT 52 / count(*) FROM players WHERE run_id = t.run_id) AS INTEGER) AS dealt,
    CAST((SELECT CASE count(*) WHEN (SELECT 52 / count(*) FROM players WHERE run_id = t.run_id) THEN sum(rank = 14) END
          FROM (
        SELECT c.face, c.min_value AS rank,
            row_number() OVER (ORDER BY d.round_no, d.position) AS place
        FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
        WHERE d.run_id = t.run_id AND d.seat = p.seat AND d.round_no
            BETWEEN t.first_round AND t.first_round + min(t.round_count, (SELECT 52 / count(*) FROM players WHERE run_id = t.run_id)) - 1
        ) WHERE place <= (SELECT 52 / count(*) FROM players WHERE run_id = t.run_id)) AS INTEGER) AS aces,
    CAST((SELECT CASE count(*) WHEN (SELECT 52 / count(*) FROM players WHERE run_id = t.run_id) THEN avg(rank) END
          FROM (
        SELECT c.face, c.min_value AS rank,
            row_number() OVER (ORDER BY d.round_no, d.position) AS place
        FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
        WHERE d.run_id = t.run_id AND d.seat = p.seat AND d.round_no
            BETWEEN t.first_round AND t.first_round + min(t.round_count, (SELECT 52 / count(*) FROM players WHERE run_id = t.run_id)) - 1
        ) WHERE place <= (SELECT 52 / count(*) FROM players WHERE run_id = t.run_id)) AS REAL) AS average_rank,
    CAST(CASE WHEN NOT EXISTS (
            SELECT 1 FROM hands
            WHERE run_id = t.run_id AND round_no = t.first_round + t.round_count - 1
              AND seat = p.seat AND total > 0)
        THEN 'loss' WHEN t.ending = 'winner' THEN 'win' ELSE 'tie' END AS TEXT) AS outcome,
    t.round_count AS turns
FROM runs r
CROSS JOIN trials t ON t.run_id = r.id
CROSS JOIN players p ON p.run_id = r.id
WHERE r.game = 'war';
CREATE VIEW doudizhu_deals AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT h.run_id, o.trial_no, h.round_no, h.seat AS landlord_seat, p.name AS landlord,
    CAST(CASE h.outcome WHEN 'win' THEN 'landlord' ELSE 'peasants' END AS TEXT) AS winner,
    CAST((SELECT count(*) FROM doudizhu_plays
          WHERE run_id = h.run_id AND round_no = h.round_no AND pattern != 'pass')
         AS INTEGER) AS plays,
    CAST((SELECT count(*) FROM doudizhu_plays
          WHERE run_id = h.run_id AND round_no = h.round_no AND pattern IN ('bomb', 'rocket'))
         AS INTEGER) AS bombs
FROM runs r
CROSS JOIN hands h ON h.run_id = r.id
CROSS JOIN rounds o ON o.run_id = h.run_id AND o.round_no = h.round_no
CROSS JOIN players p ON p.run_id = h.run_id AND p.seat = h.seat
WHERE r.game = 'doudizhu' AND h.card_count > 17;
CREATE VIEW doudizhu_play_details AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT y.run_id, o.trial_no, y.round_no, y.play_no, y.seat, p.name,
    CAST(CASE WHEN h.card_count > 17 THEN 'landlord' ELSE 'peasant' END AS TEXT) AS side,
    y.pattern, y.cards, y.low_value, y.length, h.outcome
FROM doudizhu_plays y
CROSS JOIN rounds o ON o.run_id = y.run_id AND o.round_no = y.round_no
CROSS JOIN hands h ON h.run_id = y.run_id AND h.round_no = y.round_no AND h.seat = y.seat
CROSS JOIN players p ON p.run_id = y.run_id AND p.seat = y.seat;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('decks',3);
INSERT INTO "sqlite_sequence" VALUES('runs',3);
INSERT INTO "sqlite_sequence" VALUES('sweeps',4);
COMMIT;
