PRAGMA application_id = 1248543339;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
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
INSERT INTO "blackjack_bets" VALUES(5,1,1,1000,1000,101000);
INSERT INTO "blackjack_bets" VALUES(5,2,1,1000,1000,102000);
INSERT INTO "blackjack_bets" VALUES(5,3,1,1000,1500,103500);
INSERT INTO "blackjack_bets" VALUES(6,1,1,500,500,10500);
INSERT INTO "blackjack_bets" VALUES(6,2,1,500,-500,10000);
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
INSERT INTO "cards" VALUES(1,1,'number','2',2,2);
INSERT INTO "cards" VALUES(1,2,'symbol','&',7,13);
INSERT INTO "cards" VALUES(1,3,'symbol','@',3,9);
INSERT INTO "cards" VALUES(1,4,'number','10',10,10);
INSERT INTO "cards" VALUES(1,5,'word','sky',4,4);
INSERT INTO "cards" VALUES(1,6,'symbol','$',4,10);
INSERT INTO "cards" VALUES(1,7,'number','6',6,6);
INSERT INTO "cards" VALUES(1,8,'number','14',14,14);
INSERT INTO "cards" VALUES(1,9,'number','6',6,6);
INSERT INTO "cards" VALUES(1,10,'word','anchor',9,9);
INSERT INTO "cards" VALUES(1,11,'number','12',12,12);
INSERT INTO "cards" VALUES(1,12,'word','piano',9,9);
INSERT INTO "cards" VALUES(2,1,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(2,2,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(2,3,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(2,4,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(2,5,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(2,6,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(2,7,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(2,8,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(2,9,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(2,10,'clubs','J♣',11,11);
INSERT INTO "cards" VALUES(2,11,'clubs','Q♣',12,12);
INSERT INTO "cards" VALUES(2,12,'clubs','K♣',13,13);
INSERT INTO "cards" VALUES(2,13,'clubs','A♣',14,14);
INSERT INTO "cards" VALUES(2,14,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(2,15,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(2,16,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(2,17,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(2,18,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(2,19,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(2,20,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(2,21,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(2,22,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(2,23,'diamonds','J♦',11,11);
INSERT INTO "cards" VALUES(2,24,'diamonds','Q♦',12,12);
INSERT INTO "cards" VALUES(2,25,'diamonds','K♦',13,13);
INSERT INTO "cards" VALUES(2,26,'diamonds','A♦',14,14);
INSERT INTO "cards" VALUES(2,27,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(2,28,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(2,29,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(2,30,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(2,31,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(2,32,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(2,33,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(2,34,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(2,35,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(2,36,'hearts','J♥',11,11);
INSERT INTO "cards" VALUES(2,37,'hearts','Q♥',12,12);
INSERT INTO "cards" VALUES(2,38,'hearts','K♥',13,13);
INSERT INTO "cards" VALUES(2,39,'hearts','A♥',14,14);
INSERT INTO "cards" VALUES(2,40,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(2,41,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(2,42,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(2,43,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(2,44,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(2,45,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(2,46,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(2,47,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(2,48,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(2,49,'spades','J♠',11,11);
INSERT INTO "cards" VALUES(2,50,'spades','Q♠',12,12);
INSERT INTO "cards" VALUES(2,51,'spades','K♠',13,13);
INSERT INTO "cards" VALUES(2,52,'spades','A♠',14,14);
INSERT INTO "cards" VALUES(3,1,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(3,2,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(3,3,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(3,4,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(3,5,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(3,6,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(3,7,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(3,8,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(3,9,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(3,10,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(3,11,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(3,12,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(3,13,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(3,14,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(3,15,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(3,16,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(3,17,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(3,18,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(3,19,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(3,20,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(3,21,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(3,22,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(3,23,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(3,24,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(3,25,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(3,26,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(3,27,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(3,28,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(3,29,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(3,30,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(3,31,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(3,32,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(3,33,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(3,34,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(3,35,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(3,36,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(3,37,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(3,38,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(3,39,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(3,40,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(3,41,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(3,42,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(3,43,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(3,44,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(3,45,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(3,46,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(3,47,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(3,48,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(3,49,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(3,50,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(3,51,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(3,52,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(4,1,'character','1m',1,1);
INSERT INTO "cards" VALUES(4,2,'character','2m',2,2);
INSERT INTO "cards" VALUES(4,3,'character','3m',3,3);
INSERT INTO "cards" VALUES(4,4,'character','4m',4,4);
INSERT INTO "cards" VALUES(4,5,'character','5m',5,5);
INSERT INTO "cards" VALUES(4,6,'character','6m',6,6);
INSERT INTO "cards" VALUES(4,7,'character','7m',7,7);
INSERT INTO "cards" VALUES(4,8,'character','8m',8,8);
INSERT INTO "cards" VALUES(4,9,'character','9m',9,9);
INSERT INTO "cards" VALUES(4,10,'character','1m',1,1);
INSERT INTO "cards" VALUES(4,11,'character','2m',2,2);
INSERT INTO "cards" VALUES(4,12,'character','3m',3,3);
INSERT INTO "cards" VALUES(4,13,'character','4m',4,4);
INSERT INTO "cards" VALUES(4,14,'character','5m',5,5);
INSERT INTO "cards" VALUES(4,15,'character','6m',6,6);
INSERT INTO "cards" VALUES(4,16,'character','7m',7,7);
INSERT INTO "cards" VALUES(4,17,'character','8m',8,8);
INSERT INTO "cards" VALUES(4,18,'character','9m',9,9);
INSERT INTO "cards" VALUES(4,19,'character','1m',1,1);
INSERT INTO "cards" VALUES(4,20,'character','2m',2,2);
INSERT INTO "cards" VALUES(4,21,'character','3m',3,3);
INSERT INTO "cards" VALUES(4,22,'character','4m',4,4);
INSERT INTO "cards" VALUES(4,23,'character','5m',5,5);
INSERT INTO "cards" VALUES(4,24,'character','6m',6,6);
INSERT INTO "cards" VALUES(4,25,'character','7m',7,7);
INSERT INTO "cards" VALUES(4,26,'character','8m',8,8);
INSERT INTO "cards" VALUES(4,27,'character','9m',9,9);
INSERT INTO "cards" VALUES(4,28,'character','1m',1,1);
INSERT INTO "cards" VALUES(4,29,'character','2m',2,2);
INSERT INTO "cards" VALUES(4,30,'character','3m',3,3);
INSERT INTO "cards" VALUES(4,31,'character','4m',4,4);
INSERT INTO "cards" VALUES(4,32,'character','5m',5,5);
INSERT INTO "cards" VALUES(4,33,'character','6m',6,6);
INSERT INTO "cards" VALUES(4,34,'character','7m',7,7);
INSERT INTO "cards" VALUES(4,35,'character','8m',8,8);
INSERT INTO "cards" VALUES(4,36,'character','9m',9,9);
INSERT INTO "cards" VALUES(4,37,'dot','1p',17,17);
INSERT INTO "cards" VALUES(4,38,'dot','2p',18,18);
INSERT INTO "cards" VALUES(4,39,'dot','3p',19,19);
INSERT INTO "cards" VALUES(4,40,'dot','4p',20,20);
INSERT INTO "cards" VALUES(4,41,'dot','5p',21,21);
INSERT INTO "cards" VALUES(4,42,'dot','6p',22,22);
INSERT INTO "cards" VALUES(4,43,'dot','7p',23,23);
INSERT INTO "cards" VALUES(4,44,'dot','8p',24,24);
INSERT INTO "cards" VALUES(4,45,'dot','9p',25,25);
INSERT INTO "cards" VALUES(4,46,'dot','1p',17,17);
INSERT INTO "cards" VALUES(4,47,'dot','2p',18,18);
INSERT INTO "cards" VALUES(4,48,'dot','3p',19,19);
INSERT INTO "cards" VALUES(4,49,'dot','4p',20,20);
INSERT INTO "cards" VALUES(4,50,'dot','5p',21,21);
INSERT INTO "cards" VALUES(4,51,'dot','6p',22,22);
INSERT INTO "cards" VALUES(4,52,'dot','7p',23,23);
INSERT INTO "cards" VALUES(4,53,'dot','8p',24,24);
INSERT INTO "cards" VALUES(4,54,'dot','9p',25,25);
INSERT INTO "cards" VALUES(4,55,'dot','1p',17,17);
INSERT INTO "cards" VALUES(4,56,'dot','2p',18,18);
INSERT INTO "cards" VALUES(4,57,'dot','3p',19,19);
INSERT INTO "cards" VALUES(4,58,'dot','4p',20,20);
INSERT INTO "cards" VALUES(4,59,'dot','5p',21,21);
INSERT INTO "cards" VALUES(4,60,'dot','6p',22,22);
INSERT INTO "cards" VALUES(4,61,'dot','7p',23,23);
INSERT INTO "cards" VALUES(4,62,'dot','8p',24,24);
INSERT INTO "cards" VALUES(4,63,'dot','9p',25,25);
INSERT INTO "cards" VALUES(4,64,'dot','1p',17,17);
INSERT INTO "cards" VALUES(4,65,'dot','2p',18,18);
INSERT INTO "cards" VALUES(4,66,'dot','3p',19,19);
INSERT INTO "cards" VALUES(4,67,'dot','4p',20,20);
INSERT INTO "cards" VALUES(4,68,'dot','5p',21,21);
INSERT INTO "cards" VALUES(4,69,'dot','6p',22,22);
INSERT INTO "cards" VALUES(4,70,'dot','7p',23,23);
INSERT INTO "cards" VALUES(4,71,'dot','8p',24,24);
INSERT INTO "cards" VALUES(4,72,'dot','9p',25,25);
INSERT INTO "cards" VALUES(4,73,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(4,74,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(4,75,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(4,76,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(4,77,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(4,78,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(4,79,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(4,80,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(4,81,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(4,82,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(4,83,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(4,84,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(4,85,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(4,86,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(4,87,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(4,88,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(4,89,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(4,90,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(4,91,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(4,92,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(4,93,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(4,94,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(4,95,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(4,96,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(4,97,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(4,98,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(4,99,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(4,100,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(4,101,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(4,102,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(4,103,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(4,104,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(4,105,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(4,106,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(4,107,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(4,108,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(4,109,'wind','1z',49,49);
INSERT INTO "cards" VALUES(4,110,'wind','2z',50,50);
INSERT INTO "cards" VALUES(4,111,'wind','3z',51,51);
INSERT INTO "cards" VALUES(4,112,'wind','4z',52,52);
INSERT INTO "cards" VALUES(4,113,'wind','1z',49,49);
INSERT INTO "cards" VALUES(4,114,'wind','2z',50,50);
INSERT INTO "cards" VALUES(4,115,'wind','3z',51,51);
INSERT INTO "cards" VALUES(4,116,'wind','4z',52,52);
INSERT INTO "cards" VALUES(4,117,'wind','1z',49,49);
INSERT INTO "cards" VALUES(4,118,'wind','2z',50,50);
INSERT INTO "cards" VALUES(4,119,'wind','3z',51,51);
INSERT INTO "cards" VALUES(4,120,'wind','4z',52,52);
INSERT INTO "cards" VALUES(4,121,'wind','1z',49,49);
INSERT INTO "cards" VALUES(4,122,'wind','2z',50,50);
INSERT INTO "cards" VALUES(4,123,'wind','3z',51,51);
INSERT INTO "cards" VALUES(4,124,'wind','4z',52,52);
INSERT INTO "cards" VALUES(4,125,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(4,126,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(4,127,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(4,128,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(4,129,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(4,130,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(4,131,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(4,132,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(4,133,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(4,134,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(4,135,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(4,136,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(4,137,'flower','1f',81,81);
INSERT INTO "cards" VALUES(4,138,'flower','2f',82,82);
INSERT INTO "cards" VALUES(4,139,'flower','3f',83,83);
INSERT INTO "cards" VALUES(4,140,'flower','4f',84,84);
INSERT INTO "cards" VALUES(4,141,'flower','5f',85,85);
INSERT INTO "cards" VALUES(4,142,'flower','6f',86,86);
INSERT INTO "cards" VALUES(4,143,'flower','7f',87,87);
INSERT INTO "cards" VALUES(4,144,'flower','8f',88,88);
INSERT INTO "cards" VALUES(5,1,'clubs','3',3,3);
INSERT INTO "cards" VALUES(5,2,'diamonds','3',3,3);
INSERT INTO "cards" VALUES(5,3,'hearts','3',3,3);
INSERT INTO "cards" VALUES(5,4,'spades','3',3,3);
INSERT INTO "cards" VALUES(5,5,'clubs','4',4,4);
INSERT INTO "cards" VALUES(5,6,'diamonds','4',4,4);
INSERT INTO "cards" VALUES(5,7,'hearts','4',4,4);
INSERT INTO "cards" VALUES(5,8,'spades','4',4,4);
INSERT INTO "cards" VALUES(5,9,'clubs','5',5,5);
INSERT INTO "cards" VALUES(5,10,'diamonds','5',5,5);
INSERT INTO "cards" VALUES(5,11,'hearts','5',5,5);
INSERT INTO "cards" VALUES(5,12,'spades','5',5,5);
INSERT INTO "cards" VALUES(5,13,'clubs','6',6,6);
INSERT INTO "cards" VALUES(5,14,'diamonds','6',6,6);
INSERT INTO "cards" VALUES(5,15,'hearts','6',6,6);
INSERT INTO "cards" VALUES(5,16,'spades','6',6,6);
INSERT INTO "cards" VALUES(5,17,'clubs','7',7,7);
INSERT INTO "cards" VALUES(5,18,'diamonds','7',7,7);
INSERT INTO "cards" VALUES(5,19,'hearts','7',7,7);
INSERT INTO "cards" VALUES(5,20,'spades','7',7,7);
INSERT INTO "cards" VALUES(5,21,'clubs','8',8,8);
INSERT INTO "cards" VALUES(5,22,'diamonds','8',8,8);
INSERT INTO "cards" VALUES(5,23,'hearts','8',8,8);
INSERT INTO "cards" VALUES(5,24,'spades','8',8,8);
INSERT INTO "cards" VALUES(5,25,'clubs','9',9,9);
INSERT INTO "cards" VALUES(5,26,'diamonds','9',9,9);
INSERT INTO "cards" VALUES(5,27,'hearts','9',9,9);
INSERT INTO "cards" VALUES(5,28,'spades','9',9,9);
INSERT INTO "cards" VALUES(5,29,'clubs','T',10,10);
INSERT INTO "cards" VALUES(5,30,'diamonds','T',10,10);
INSERT INTO "cards" VALUES(5,31,'hearts','T',10,10);
INSERT INTO "cards" VALUES(5,32,'spades','T',10,10);
INSERT INTO "cards" VALUES(5,33,'clubs','J',11,11);
INSERT INTO "cards" VALUES(5,34,'diamonds','J',11,11);
INSERT INTO "cards" VALUES(5,35,'hearts','J',11,11);
INSERT INTO "cards" VALUES(5,36,'spades','J',11,11);
INSERT INTO "cards" VALUES(5,37,'clubs','Q',12,12);
INSERT INTO "cards" VALUES(5,38,'diamonds','Q',12,12);
INSERT INTO "cards" VALUES(5,39,'hearts','Q',12,12);
INSERT INTO "cards" VALUES(5,40,'spades','Q',12,12);
INSERT INTO "cards" VALUES(5,41,'clubs','K',13,13);
INSERT INTO "cards" VALUES(5,42,'diamonds','K',13,13);
INSERT INTO "cards" VALUES(5,43,'hearts','K',13,13);
INSERT INTO "cards" VALUES(5,44,'spades','K',13,13);
INSERT INTO "cards" VALUES(5,45,'clubs','A',14,14);
INSERT INTO "cards" VALUES(5,46,'diamonds','A',14,14);
INSERT INTO "cards" VALUES(5,47,'hearts','A',14,14);
INSERT INTO "cards" VALUES(5,48,'spades','A',14,14);
INSERT INTO "cards" VALUES(5,49,'clubs','2',15,15);
INSERT INTO "cards" VALUES(5,50,'diamonds','2',15,15);
INSERT INTO "cards" VALUES(5,51,'hearts','2',15,15);
INSERT INTO "cards" VALUES(5,52,'spades','2',15,15);
INSERT INTO "cards" VALUES(5,53,'joker','B',16,16);
INSERT INTO "cards" VALUES(5,54,'joker','R',17,17);
CREATE TABLE decks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	fingerprint TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT ck_decks_size CHECK (size > 0), 
	CONSTRAINT uq_decks_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "decks" VALUES(1,'855be969cfeeee6c1682fa7c52f4cf0ae7a153c86861797e1de206dadcd3aae2',12);
INSERT INTO "decks" VALUES(2,'5f5cd68f455bd29be5980524ff221d62bd1c06120f8ddb90e73f2e82cc716482',52);
INSERT INTO "decks" VALUES(3,'44b757f8a39ddf92c792e54ff94a8fde33b124cbe855bd30297930f4b2bb2244',52);
INSERT INTO "decks" VALUES(4,'0c163a07658eb0e5376fe777c7bf369726b62ea9b7fbe5a4b51922ff32e177c6',144);
INSERT INTO "decks" VALUES(5,'42038405e6379c054f86ee166d0d2eff4fabea361b40fc166685fea31d9dec53',54);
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
INSERT INTO "doudizhu_plays" VALUES(8,1,1,1,'trio-with-kicker','3TTT',10,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,2,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,3,3,'trio-with-kicker','AAA2',14,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,4,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,5,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,6,3,'single','5',5,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,7,1,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,8,2,'single','K',13,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,9,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,10,1,'single','R',17,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,11,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,12,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,13,1,'single','A',14,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,14,2,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,15,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,16,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,17,2,'single','4',4,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,18,3,'single','5',5,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,19,1,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,20,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,21,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,22,1,'single','9',9,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,23,2,'single','J',11,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,24,3,'single','K',13,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,25,1,'single','B',16,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,26,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,27,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,28,1,'single','7',7,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,29,2,'single','J',11,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,30,3,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,31,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,32,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,33,3,'single','7',7,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,34,1,'single','K',13,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,35,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,36,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,37,1,'pair','QQ',12,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,38,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,39,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,40,1,'trio-with-kicker','44666',6,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,41,2,'trio-with-kicker','88999',9,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,42,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,43,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(8,1,44,2,'single','5',5,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,45,3,'single','T',10,1);
INSERT INTO "doudizhu_plays" VALUES(8,1,46,1,'single','K',13,1);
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
INSERT INTO "draws" VALUES(1,1,1,1,1,2);
INSERT INTO "draws" VALUES(1,1,1,2,3,9);
INSERT INTO "draws" VALUES(1,1,1,3,4,10);
INSERT INTO "draws" VALUES(1,1,1,4,5,4);
INSERT INTO "draws" VALUES(1,1,1,5,6,4);
INSERT INTO "draws" VALUES(1,1,2,1,2,7);
INSERT INTO "draws" VALUES(1,1,2,2,7,6);
INSERT INTO "draws" VALUES(1,1,2,3,8,14);
INSERT INTO "draws" VALUES(1,1,2,4,9,6);
INSERT INTO "draws" VALUES(1,2,1,1,10,9);
INSERT INTO "draws" VALUES(1,2,1,2,12,9);
INSERT INTO "draws" VALUES(1,2,1,3,1,2);
INSERT INTO "draws" VALUES(1,2,1,4,2,7);
INSERT INTO "draws" VALUES(1,2,2,1,11,12);
INSERT INTO "draws" VALUES(1,2,2,2,3,9);
INSERT INTO "draws" VALUES(1,2,2,3,4,10);
INSERT INTO "draws" VALUES(2,1,1,1,5,4);
INSERT INTO "draws" VALUES(2,1,1,2,9,6);
INSERT INTO "draws" VALUES(2,1,1,3,6,10);
INSERT INTO "draws" VALUES(2,1,1,4,4,10);
INSERT INTO "draws" VALUES(2,1,2,1,2,13);
INSERT INTO "draws" VALUES(2,1,2,2,1,2);
INSERT INTO "draws" VALUES(2,1,2,3,8,14);
INSERT INTO "draws" VALUES(2,1,3,1,3,9);
INSERT INTO "draws" VALUES(2,1,3,2,12,9);
INSERT INTO "draws" VALUES(2,1,3,3,10,9);
INSERT INTO "draws" VALUES(2,2,1,1,2,13);
INSERT INTO "draws" VALUES(2,2,1,2,8,14);
INSERT INTO "draws" VALUES(2,2,2,1,12,9);
INSERT INTO "draws" VALUES(2,2,2,2,7,6);
INSERT INTO "draws" VALUES(2,2,2,3,3,9);
INSERT INTO "draws" VALUES(2,2,2,4,9,6);
INSERT INTO "draws" VALUES(2,2,3,1,4,10);
INSERT INTO "draws" VALUES(2,2,3,2,5,4);
INSERT INTO "draws" VALUES(2,2,3,3,6,10);
INSERT INTO "draws" VALUES(4,1,1,1,6,7);
INSERT INTO "draws" VALUES(4,1,2,1,31,6);
INSERT INTO "draws" VALUES(4,1,3,1,41,3);
INSERT INTO "draws" VALUES(4,2,1,1,42,4);
INSERT INTO "draws" VALUES(4,2,2,1,37,12);
INSERT INTO "draws" VALUES(4,2,3,1,40,2);
INSERT INTO "draws" VALUES(4,3,1,1,38,13);
INSERT INTO "draws" VALUES(4,3,2,1,5,6);
INSERT INTO "draws" VALUES(4,3,3,1,22,10);
INSERT INTO "draws" VALUES(4,4,1,1,35,10);
INSERT INTO "draws" VALUES(4,4,2,1,20,8);
INSERT INTO "draws" VALUES(4,4,3,1,29,4);
INSERT INTO "draws" VALUES(4,5,1,1,36,11);
INSERT INTO "draws" VALUES(4,5,2,1,12,13);
INSERT INTO "draws" VALUES(4,5,3,1,27,2);
INSERT INTO "draws" VALUES(4,6,1,1,25,13);
INSERT INTO "draws" VALUES(4,6,2,1,8,9);
INSERT INTO "draws" VALUES(4,6,3,1,44,6);
INSERT INTO "draws" VALUES(5,1,1,1,6,7);
INSERT INTO "draws" VALUES(5,1,1,2,41,3);
INSERT INTO "draws" VALUES(5,1,1,3,37,10);
INSERT INTO "draws" VALUES(5,1,2,1,31,6);
INSERT INTO "draws" VALUES(5,1,2,2,42,4);
INSERT INTO "draws" VALUES(5,1,2,3,40,2);
INSERT INTO "draws" VALUES(5,1,2,4,38,10);
INSERT INTO "draws" VALUES(5,2,1,1,5,6);
INSERT INTO "draws" VALUES(5,2,1,2,35,10);
INSERT INTO "draws" VALUES(5,2,1,3,29,4);
INSERT INTO "draws" VALUES(5,2,2,1,22,10);
INSERT INTO "draws" VALUES(5,2,2,2,20,8);
INSERT INTO "draws" VALUES(5,3,1,1,36,10);
INSERT INTO "draws" VALUES(5,3,1,2,27,2);
INSERT INTO "draws" VALUES(5,3,1,3,8,9);
INSERT INTO "draws" VALUES(5,3,2,1,12,10);
INSERT INTO "draws" VALUES(5,3,2,2,25,10);
INSERT INTO "draws" VALUES(6,1,1,1,20,8);
INSERT INTO "draws" VALUES(6,1,1,2,11,10);
INSERT INTO "draws" VALUES(6,1,2,1,18,6);
INSERT INTO "draws" VALUES(6,1,2,2,49,10);
INSERT INTO "draws" VALUES(6,1,2,3,32,7);
INSERT INTO "draws" VALUES(6,2,1,1,45,7);
INSERT INTO "draws" VALUES(6,2,1,2,38,10);
INSERT INTO "draws" VALUES(6,2,1,3,19,7);
INSERT INTO "draws" VALUES(6,2,2,1,44,6);
INSERT INTO "draws" VALUES(6,2,2,2,46,8);
INSERT INTO "draws" VALUES(6,2,2,3,51,10);
INSERT INTO "draws" VALUES(7,1,1,1,48,19);
INSERT INTO "draws" VALUES(7,1,1,2,71,24);
INSERT INTO "draws" VALUES(7,1,1,3,123,51);
INSERT INTO "draws" VALUES(7,1,1,4,76,36);
INSERT INTO "draws" VALUES(7,1,1,5,12,3);
INSERT INTO "draws" VALUES(7,1,1,6,98,40);
INSERT INTO "draws" VALUES(7,1,1,7,90,41);
INSERT INTO "draws" VALUES(7,1,1,8,138,NULL);
INSERT INTO "draws" VALUES(7,1,1,9,60,22);
INSERT INTO "draws" VALUES(7,1,1,10,111,51);
INSERT INTO "draws" VALUES(7,1,1,11,114,50);
INSERT INTO "draws" VALUES(7,1,1,12,124,52);
INSERT INTO "draws" VALUES(7,1,1,13,101,34);
INSERT INTO "draws" VALUES(7,1,1,14,34,7);
INSERT INTO "draws" VALUES(7,1,1,15,89,40);
INSERT INTO "draws" VALUES(7,1,2,1,50,21);
INSERT INTO "draws" VALUES(7,1,2,2,13,4);
INSERT INTO "draws" VALUES(7,1,2,3,39,19);
INSERT INTO "draws" VALUES(7,1,2,4,63,25);
INSERT INTO "draws" VALUES(7,1,2,5,79,39);
INSERT INTO "draws" VALUES(7,1,2,6,96,38);
INSERT INTO "draws" VALUES(7,1,2,7,127,67);
INSERT INTO "draws" VALUES(7,1,2,8,19,1);
INSERT INTO "draws" VALUES(7,1,2,9,136,67);
INSERT INTO "draws" VALUES(7,1,2,10,82,33);
INSERT INTO "draws" VALUES(7,1,2,11,18,9);
INSERT INTO "draws" VALUES(7,1,2,12,93,35);
INSERT INTO "draws" VALUES(7,1,2,13,144,NULL);
INSERT INTO "draws" VALUES(7,1,2,14,29,2);
INSERT INTO "draws" VALUES(7,1,3,1,7,7);
INSERT INTO "draws" VALUES(7,1,3,2,57,19);
INSERT INTO "draws" VALUES(7,1,3,3,49,20);
INSERT INTO "draws" VALUES(7,1,3,4,128,65);
INSERT INTO "draws" VALUES(7,1,3,5,75,35);
INSERT INTO "draws" VALUES(7,1,3,6,141,NULL);
INSERT INTO "draws" VALUES(7,1,3,7,62,24);
INSERT INTO "draws" VALUES(7,1,3,8,31,4);
INSERT INTO "draws" VALUES(7,1,3,9,33,6);
INSERT INTO "draws" VALUES(7,1,3,10,108,41);
INSERT INTO "draws" VALUES(7,1,3,11,67,20);
INSERT INTO "draws" VALUES(7,1,3,12,46,17);
INSERT INTO "draws" VALUES(7,1,3,13,68,21);
INSERT INTO "draws" VALUES(7,1,3,14,42,22);
INSERT INTO "draws" VALUES(7,1,4,1,20,2);
INSERT INTO "draws" VALUES(7,1,4,2,109,49);
INSERT INTO "draws" VALUES(7,1,4,3,69,22);
INSERT INTO "draws" VALUES(7,1,4,4,118,50);
INSERT INTO "draws" VALUES(7,1,4,5,35,8);
INSERT INTO "draws" VALUES(7,1,4,6,59,21);
INSERT INTO "draws" VALUES(7,1,4,7,8,8);
INSERT INTO "draws" VALUES(7,1,4,8,6,6);
INSERT INTO "draws" VALUES(7,1,4,9,37,17);
INSERT INTO "draws" VALUES(7,1,4,10,116,52);
INSERT INTO "draws" VALUES(7,1,4,11,17,8);
INSERT INTO "draws" VALUES(7,1,4,12,74,34);
INSERT INTO "draws" VALUES(7,1,4,13,113,49);
INSERT INTO "draws" VALUES(8,1,1,1,30,10);
INSERT INTO "draws" VALUES(8,1,1,2,49,15);
INSERT INTO "draws" VALUES(8,1,1,3,42,13);
INSERT INTO "draws" VALUES(8,1,1,4,21,8);
INSERT INTO "draws" VALUES(8,1,1,5,5,4);
INSERT INTO "draws" VALUES(8,1,1,6,53,16);
INSERT INTO "draws" VALUES(8,1,1,7,39,12);
INSERT INTO "draws" VALUES(8,1,1,8,40,12);
INSERT INTO "draws" VALUES(8,1,1,9,32,10);
INSERT INTO "draws" VALUES(8,1,1,10,16,6);
INSERT INTO "draws" VALUES(8,1,1,11,31,10);
INSERT INTO "draws" VALUES(8,1,1,12,14,6);
INSERT INTO "draws" VALUES(8,1,1,13,54,17);
INSERT INTO "draws" VALUES(8,1,1,14,8,4);
INSERT INTO "draws" VALUES(8,1,1,15,13,6);
INSERT INTO "draws" VALUES(8,1,1,16,41,13);
INSERT INTO "draws" VALUES(8,1,1,17,1,3);
INSERT INTO "draws" VALUES(8,1,1,18,25,9);
INSERT INTO "draws" VALUES(8,1,1,19,19,7);
INSERT INTO "draws" VALUES(8,1,1,20,46,14);
INSERT INTO "draws" VALUES(8,1,2,1,7,4);
INSERT INTO "draws" VALUES(8,1,2,2,12,5);
INSERT INTO "draws" VALUES(8,1,2,3,36,11);
INSERT INTO "draws" VALUES(8,1,2,4,18,7);
INSERT INTO "draws" VALUES(8,1,2,5,34,11);
INSERT INTO "draws" VALUES(8,1,2,6,15,6);
INSERT INTO "draws" VALUES(8,1,2,7,26,9);
INSERT INTO "draws" VALUES(8,1,2,8,43,13);
INSERT INTO "draws" VALUES(8,1,2,9,27,9);
INSERT INTO "draws" VALUES(8,1,2,10,3,3);
INSERT INTO "draws" VALUES(8,1,2,11,24,8);
INSERT INTO "draws" VALUES(8,1,2,12,37,12);
INSERT INTO "draws" VALUES(8,1,2,13,38,12);
INSERT INTO "draws" VALUES(8,1,2,14,22,8);
INSERT INTO "draws" VALUES(8,1,2,15,28,9);
INSERT INTO "draws" VALUES(8,1,2,16,17,7);
INSERT INTO "draws" VALUES(8,1,2,17,51,15);
INSERT INTO "draws" VALUES(8,1,3,1,33,11);
INSERT INTO "draws" VALUES(8,1,3,2,47,14);
INSERT INTO "draws" VALUES(8,1,3,3,50,15);
INSERT INTO "draws" VALUES(8,1,3,4,44,13);
INSERT INTO "draws" VALUES(8,1,3,5,10,5);
INSERT INTO "draws" VALUES(8,1,3,6,11,5);
INSERT INTO "draws" VALUES(8,1,3,7,52,15);
INSERT INTO "draws" VALUES(8,1,3,8,45,14);
INSERT INTO "draws" VALUES(8,1,3,9,4,3);
INSERT INTO "draws" VALUES(8,1,3,10,9,5);
INSERT INTO "draws" VALUES(8,1,3,11,2,3);
INSERT INTO "draws" VALUES(8,1,3,12,20,7);
INSERT INTO "draws" VALUES(8,1,3,13,6,4);
INSERT INTO "draws" VALUES(8,1,3,14,35,11);
INSERT INTO "draws" VALUES(8,1,3,15,48,14);
INSERT INTO "draws" VALUES(8,1,3,16,23,8);
INSERT INTO "draws" VALUES(8,1,3,17,29,10);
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
INSERT INTO "hands" VALUES(1,1,1,29,5,0,'win');
INSERT INTO "hands" VALUES(1,1,2,33,4,1,'loss');
INSERT INTO "hands" VALUES(1,2,1,27,4,0,'loss');
INSERT INTO "hands" VALUES(1,2,2,31,3,0,'win');
INSERT INTO "hands" VALUES(2,1,1,30,4,0,'win');
INSERT INTO "hands" VALUES(2,1,2,29,3,0,'loss');
INSERT INTO "hands" VALUES(2,1,3,27,3,0,'loss');
INSERT INTO "hands" VALUES(2,2,1,27,2,0,'loss');
INSERT INTO "hands" VALUES(2,2,2,30,4,0,'win');
INSERT INTO "hands" VALUES(2,2,3,24,3,0,'loss');
INSERT INTO "hands" VALUES(4,1,1,19,1,NULL,'win');
INSERT INTO "hands" VALUES(4,1,2,16,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,1,3,16,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,2,1,18,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,2,2,18,1,NULL,'win');
INSERT INTO "hands" VALUES(4,2,3,15,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,1,20,1,NULL,'win');
INSERT INTO "hands" VALUES(4,3,2,17,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,3,14,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,4,1,22,1,NULL,'win');
INSERT INTO "hands" VALUES(4,4,2,16,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,4,3,13,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,5,1,21,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,5,2,18,1,NULL,'win');
INSERT INTO "hands" VALUES(4,5,3,12,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,6,1,23,1,NULL,'win');
INSERT INTO "hands" VALUES(4,6,2,17,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,6,3,11,1,NULL,'loss');
INSERT INTO "hands" VALUES(5,1,1,20,3,0,'win');
INSERT INTO "hands" VALUES(5,1,2,22,4,1,NULL);
INSERT INTO "hands" VALUES(5,2,1,20,3,0,'win');
INSERT INTO "hands" VALUES(5,2,2,18,2,0,NULL);
INSERT INTO "hands" VALUES(5,3,1,21,3,0,'win');
INSERT INTO "hands" VALUES(5,3,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(6,1,1,18,2,0,'win');
INSERT INTO "hands" VALUES(6,1,2,23,3,1,NULL);
INSERT INTO "hands" VALUES(6,2,1,24,3,1,'loss');
INSERT INTO "hands" VALUES(6,2,2,24,3,1,NULL);
INSERT INTO "hands" VALUES(7,1,1,4,15,NULL,NULL);
INSERT INTO "hands" VALUES(7,1,2,3,14,NULL,NULL);
INSERT INTO "hands" VALUES(7,1,3,4,14,NULL,NULL);
INSERT INTO "hands" VALUES(7,1,4,4,13,NULL,NULL);
INSERT INTO "hands" VALUES(8,1,1,0,20,NULL,'win');
INSERT INTO "hands" VALUES(8,1,2,6,17,NULL,'loss');
INSERT INTO "hands" VALUES(8,1,3,7,17,NULL,'loss');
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
INSERT INTO "players" VALUES(1,1,'Dealer',25,NULL);
INSERT INTO "players" VALUES(1,2,'JackBlack',27,NULL);
INSERT INTO "players" VALUES(2,1,'Zoë',20,NULL);
INSERT INTO "players" VALUES(2,2,'Bob',26,NULL);
INSERT INTO "players" VALUES(2,3,'Cy',23,NULL);
INSERT INTO "players" VALUES(4,1,'Player1',NULL,NULL);
INSERT INTO "players" VALUES(4,2,'Player2',NULL,NULL);
INSERT INTO "players" VALUES(4,3,'Player3',NULL,NULL);
INSERT INTO "players" VALUES(5,1,'Player',NULL,'{"bankroll": "1000.00", "bet": "10.00", "strategy": "basic"}');
INSERT INTO "players" VALUES(5,2,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(6,1,'Player1',NULL,'{"bankroll": "100.00", "strategy": "person", "bets": ["5.00", "5.00"], "decisions": ["s", "h"]}');
INSERT INTO "players" VALUES(6,2,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(7,1,'East',NULL,NULL);
INSERT INTO "players" VALUES(7,2,'South',NULL,NULL);
INSERT INTO "players" VALUES(7,3,'West',NULL,NULL);
INSERT INTO "players" VALUES(7,4,'North',NULL,NULL);
INSERT INTO "players" VALUES(8,1,'Player1',NULL,NULL);
INSERT INTO "players" VALUES(8,2,'Player2',NULL,NULL);
INSERT INTO "players" VALUES(8,3,'Player3',NULL,NULL);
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
INSERT INTO "rounds" VALUES(2,1,1);
INSERT INTO "rounds" VALUES(2,2,2);
INSERT INTO "rounds" VALUES(4,1,1);
INSERT INTO "rounds" VALUES(4,2,1);
INSERT INTO "rounds" VALUES(4,3,1);
INSERT INTO "rounds" VALUES(4,4,1);
INSERT INTO "rounds" VALUES(4,5,1);
INSERT INTO "rounds" VALUES(4,6,1);
INSERT INTO "rounds" VALUES(5,1,1);
INSERT INTO "rounds" VALUES(5,2,1);
INSERT INTO "rounds" VALUES(5,3,1);
INSERT INTO "rounds" VALUES(6,1,1);
INSERT INTO "rounds" VALUES(6,2,1);
INSERT INTO "rounds" VALUES(7,1,1);
INSERT INTO "rounds" VALUES(8,1,1);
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
INSERT INTO "runs" VALUES(1,'373c9262-774e-4a10-8755-9b9716dcc069','jackblack','2026-12-25 05:53:03','first','Zoë''s',1,'twelve.deck',NULL,1,'{"symbols": "mixed", "last_round": "finish"}','0.1.0');
INSERT INTO "runs" VALUES(2,'3b226a87-e632-45c9-bc26-4a382a225672','jackblack','2026-12-25 05:53:04',NULL,NULL,1,'twelve.deck',5,2,'{"symbols": "uniform", "last_round": "drop"}','0.1.0');
INSERT INTO "runs" VALUES(4,'fd2d0415-66ad-4f04-a570-bcba2a488131','war','2026-12-25 06:17:10',NULL,NULL,2,'52-card deck',7,1,'{"return": "shuffled", "max_turns": 6}','0.1.0');
INSERT INTO "runs" VALUES(5,'9b40e736-d58d-4e31-b5d2-4c3e549cd1dd','blackjack','2026-12-25 06:17:10',NULL,NULL,3,'52-card deck',7,1,'{"rounds": 3, "payout": "any-21", "reshuffle": "empty"}','0.1.0');
INSERT INTO "runs" VALUES(6,'62c7c4d9-ebc6-4448-ae34-704b88515e74','blackjack','2026-12-25 06:17:11',NULL,NULL,3,'52-card deck',1,1,'{"rounds": 2, "payout": "any-21", "reshuffle": "empty"}','0.1.0');
INSERT INTO "runs" VALUES(7,'89ffe4ea-808a-4352-8218-3245f5d4588a','mahjong','2026-12-25 06:23:35',NULL,NULL,4,'144-tile wall',1,1,'{}','0.1.0');
INSERT INTO "runs" VALUES(8,'4902f3b0-5d30-4511-af37-61b38a89ffea','doudizhu','2026-12-25 06:23:36',NULL,NULL,5,'54-card deck',1,1,'{"policy": "random"}','0.1.0');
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
INSERT INTO "sweep_counts" VALUES(1,1,1,1,0,0,2,0);
INSERT INTO "sweep_counts" VALUES(1,1,1,2,0,0,2,0);
INSERT INTO "sweep_counts" VALUES(1,1,1,3,1,0,1,1);
INSERT INTO "sweep_counts" VALUES(1,1,2,1,2,0,0,0);
INSERT INTO "sweep_counts" VALUES(1,1,2,2,2,0,0,0);
INSERT INTO "sweep_counts" VALUES(1,1,2,3,1,0,1,1);
INSERT INTO "sweep_counts" VALUES(1,2,1,1,0,0,2,0);
INSERT INTO "sweep_counts" VALUES(1,2,1,2,0,0,2,0);
INSERT INTO "sweep_counts" VALUES(1,2,1,3,1,0,1,1);
INSERT INTO "sweep_counts" VALUES(1,2,2,1,2,0,0,0);
INSERT INTO "sweep_counts" VALUES(1,2,2,2,2,0,0,0);
INSERT INTO "sweep_counts" VALUES(1,2,2,3,1,0,1,1);
CREATE TABLE sweep_players (
	sweep_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	first_max_hit INTEGER NOT NULL, 
	last_max_hit INTEGER NOT NULL, 
	vary_no INTEGER, 
	CONSTRAINT pk_sweep_players PRIMARY KEY (sweep_id, seat), 
	CONSTRAINT fk_sweep_players_sweeps FOREIGN KEY(sweep_id) REFERENCES sweeps (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_players" VALUES(1,1,'Dealer',24,25,1);
INSERT INTO "sweep_players" VALUES(1,2,'JackBlack',27,27,NULL);
CREATE TABLE sweep_points (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	max_hit INTEGER NOT NULL, 
	CONSTRAINT pk_sweep_points PRIMARY KEY (sweep_id, point_no, seat), 
	CONSTRAINT fk_sweep_points_sweep_players FOREIGN KEY(sweep_id, seat) REFERENCES sweep_players (sweep_id, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_points" VALUES(1,1,1,24);
INSERT INTO "sweep_points" VALUES(1,1,2,27);
INSERT INTO "sweep_points" VALUES(1,2,1,25);
INSERT INTO "sweep_points" VALUES(1,2,2,27);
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
INSERT INTO "sweeps" VALUES(1,'e83e1803-3e26-48ce-af06-1d1421da29aa','2026-12-25 06:10:55',1,'twelve.deck',2,3,'{"symbols": "mixed", "last_round": "finish"}','0.1.0');
CREATE TABLE tags (
	run_id INTEGER NOT NULL, 
	tag TEXT NOT NULL, 
	CONSTRAINT pk_tags PRIMARY KEY (run_id, tag), 
	CONSTRAINT fk_tags_runs FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tags" VALUES(1,'a');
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
INSERT INTO "tallies" VALUES(1,1,1,0,1);
INSERT INTO "tallies" VALUES(1,2,1,0,1);
INSERT INTO "tallies" VALUES(2,1,1,0,1);
INSERT INTO "tallies" VALUES(2,2,1,0,1);
INSERT INTO "tallies" VALUES(2,3,0,0,2);
INSERT INTO "tallies" VALUES(4,1,0,1,0);
INSERT INTO "tallies" VALUES(4,2,0,1,0);
INSERT INTO "tallies" VALUES(4,3,0,1,0);
INSERT INTO "tallies" VALUES(5,1,3,0,0);
INSERT INTO "tallies" VALUES(6,1,1,0,1);
INSERT INTO "tallies" VALUES(7,1,0,0,0);
INSERT INTO "tallies" VALUES(7,2,0,0,0);
INSERT INTO "tallies" VALUES(7,3,0,0,0);
INSERT INTO "tallies" VALUES(7,4,0,0,0);
INSERT INTO "tallies" VALUES(8,1,1,0,0);
INSERT INTO "tallies" VALUES(8,2,0,0,1);
INSERT INTO "tallies" VALUES(8,3,0,0,1);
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
INSERT INTO "trials" VALUES(1,1,1,2,'reset');
INSERT INTO "trials" VALUES(2,1,1,1,'dropped');
INSERT INTO "trials" VALUES(2,2,2,1,'dropped');
INSERT INTO "trials" VALUES(4,1,1,6,'turn-limit');
INSERT INTO "trials" VALUES(5,1,1,3,'played');
INSERT INTO "trials" VALUES(6,1,1,2,'played');
INSERT INTO "trials" VALUES(7,1,1,1,'dealt');
INSERT INTO "trials" VALUES(8,1,1,1,'out');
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
INSERT INTO "war_draws" VALUES(4,1,1,1,0,1);
INSERT INTO "war_draws" VALUES(4,1,2,1,0,1);
INSERT INTO "war_draws" VALUES(4,1,3,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,1,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,2,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,3,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,1,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,2,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,3,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,1,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,2,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,3,1,0,1);
INSERT INTO "war_draws" VALUES(4,5,1,1,0,1);
INSERT INTO "war_draws" VALUES(4,5,2,1,0,1);
INSERT INTO "war_draws" VALUES(4,5,3,1,0,1);
INSERT INTO "war_draws" VALUES(4,6,1,1,0,1);
INSERT INTO "war_draws" VALUES(4,6,2,1,0,1);
INSERT INTO "war_draws" VALUES(4,6,3,1,0,1);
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
CREATE VIEW run_summary AS
SELECT r.id AS run_id, r.id, r.uid, r.created_at, r.game, r.label, r.note,
    (SELECT group_concat(tag, ', ')
     FROM (SELECT tag FROM tags WHERE run_id = r.id ORDER BY tag)) AS tags,
    r.deck_id, r.deck_source,
    (SELECT size FROM decks WHERE id = r.deck_id) AS deck_size,
    r.seed, r.trials, r.rules,
    (SELECT group_concat(name, ', ')
     FROM (SELECT name FROM players WHERE run_id = r.id ORDER BY seat)) AS players,
    (SELECT count(*) FROM players WHERE run_id = r.id) AS player_count,
    coalesce((SELECT max(round_no) FROM rounds WHERE run_id = r.id), 0) AS rounds,
    (SELECT group_concat(name, ', ')
     FROM (SELECT p.name
           FROM tallies t JOIN players p USING (run_id, seat)
           WHERE t.run_id = r.id AND t.wins > 0
             AND t.wins = (SELECT max(wins) FROM tallies WHERE run_id = r.id)
           ORDER BY t.seat)) AS leader
FROM runs r;
CREATE VIEW player_results AS
SELECT t.run_id, r.game, r.label, t.seat, p.name, p.max_hit, t.wins, t.ties, t.losses,
    t.wins + t.ties + t.losses AS played,
    1.0 * t.wins / nullif(t.wins + t.ties + t.losses, 0) AS win_rate,
    1.0 * t.ties / nullif(t.wins + t.ties + t.losses, 0) AS tie_rate,
    1.0 * t.losses / nullif(t.wins + t.ties + t.losses, 0) AS loss_rate
FROM tallies t
JOIN players p USING (run_id, seat)
JOIN runs r ON r.id = t.run_id;
CREATE VIEW hand_details AS
SELECT h.run_id, o.trial_no, h.round_no, h.seat, p.name,
    (SELECT group_concat(face, ' ')
     FROM (SELECT c.face
           FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
           WHERE d.run_id = h.run_id AND d.round_no = h.round_no AND d.seat = h.seat
           ORDER BY d.position)) AS cards,
    h.total, h.card_count, h.busted, h.outcome
FROM hands h
CROSS JOIN runs r ON r.id = h.run_id
CROSS JOIN rounds o ON o.run_id = h.run_id AND o.round_no = h.round_no
CROSS JOIN players p ON p.run_id = h.run_id AND p.seat = h.seat;
CREATE VIEW draw_details AS
SELECT d.run_id, d.round_no, d.seat, p.name, d.position, d.card_no,
    c.kind, c.face, c.min_value, c.max_value, d.value
FROM draws d
CROSS JOIN runs r ON r.id = d.run_id
CROSS JOIN players p ON p.run_id = d.run_id AND p.seat = d.seat
CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('decks',5);
INSERT INTO "sqlite_sequence" VALUES('runs',8);
INSERT INTO "sqlite_sequence" VALUES('sweeps',1);
COMMIT;
