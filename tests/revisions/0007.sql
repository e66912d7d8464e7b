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
INSERT INTO "blackjack_bets" VALUES(4,1,1,100,200,10200);
INSERT INTO "blackjack_bets" VALUES(4,1,2,100,-100,4900);
INSERT INTO "blackjack_bets" VALUES(4,2,1,200,400,10600);
INSERT INTO "blackjack_bets" VALUES(4,2,2,200,400,5300);
INSERT INTO "blackjack_bets" VALUES(4,3,1,200,200,10800);
INSERT INTO "blackjack_bets" VALUES(4,3,2,100,100,5400);
INSERT INTO "blackjack_bets" VALUES(4,4,1,200,-200,10600);
INSERT INTO "blackjack_bets" VALUES(4,4,2,100,0,5400);
INSERT INTO "blackjack_bets" VALUES(4,5,1,100,-100,10500);
INSERT INTO "blackjack_bets" VALUES(4,5,2,100,-100,5300);
INSERT INTO "blackjack_bets" VALUES(4,6,1,100,-100,10400);
INSERT INTO "blackjack_bets" VALUES(4,6,2,200,-200,5100);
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
INSERT INTO "blackjack_moves" VALUES(4,1,1,1,1,3,21,200,200,'double');
INSERT INTO "blackjack_moves" VALUES(4,2,1,1,1,2,17,200,200,'split stand');
INSERT INTO "blackjack_moves" VALUES(4,2,1,2,3,2,13,200,200,'stand');
INSERT INTO "blackjack_moves" VALUES(4,2,2,1,1,2,14,200,200,'split stand');
INSERT INTO "blackjack_moves" VALUES(4,2,2,2,3,3,14,200,200,'hit stand');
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
INSERT INTO "blackjack_shoes" VALUES(4,1,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(4,2,42,4,4,NULL);
INSERT INTO "blackjack_shoes" VALUES(4,3,27,12,23,NULL);
INSERT INTO "blackjack_shoes" VALUES(4,4,19,9,24,NULL);
INSERT INTO "blackjack_shoes" VALUES(4,5,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(4,6,44,-1,-2,NULL);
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
INSERT INTO "cards" VALUES(2,1,'symbol','!',3,6);
INSERT INTO "cards" VALUES(2,2,'number','3',3,3);
INSERT INTO "cards" VALUES(2,3,'number','15',15,15);
INSERT INTO "cards" VALUES(2,4,'word','ink',5,5);
INSERT INTO "cards" VALUES(2,5,'symbol','>',7,9);
INSERT INTO "cards" VALUES(2,6,'number','4',4,4);
INSERT INTO "cards" VALUES(2,7,'symbol','^',3,8);
INSERT INTO "cards" VALUES(2,8,'word','fern',6,6);
INSERT INTO "cards" VALUES(2,9,'number','15',15,15);
INSERT INTO "cards" VALUES(2,10,'word','cactus',9,9);
INSERT INTO "cards" VALUES(2,11,'symbol','*',4,10);
INSERT INTO "cards" VALUES(2,12,'number','9',9,9);
INSERT INTO "cards" VALUES(2,13,'number','12',12,12);
INSERT INTO "cards" VALUES(2,14,'number','9',9,9);
INSERT INTO "cards" VALUES(3,1,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(3,2,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(3,3,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(3,4,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(3,5,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(3,6,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(3,7,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(3,8,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(3,9,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(3,10,'clubs','J♣',11,11);
INSERT INTO "cards" VALUES(3,11,'clubs','Q♣',12,12);
INSERT INTO "cards" VALUES(3,12,'clubs','K♣',13,13);
INSERT INTO "cards" VALUES(3,13,'clubs','A♣',14,14);
INSERT INTO "cards" VALUES(3,14,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(3,15,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(3,16,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(3,17,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(3,18,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(3,19,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(3,20,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(3,21,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(3,22,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(3,23,'diamonds','J♦',11,11);
INSERT INTO "cards" VALUES(3,24,'diamonds','Q♦',12,12);
INSERT INTO "cards" VALUES(3,25,'diamonds','K♦',13,13);
INSERT INTO "cards" VALUES(3,26,'diamonds','A♦',14,14);
INSERT INTO "cards" VALUES(3,27,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(3,28,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(3,29,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(3,30,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(3,31,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(3,32,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(3,33,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(3,34,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(3,35,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(3,36,'hearts','J♥',11,11);
INSERT INTO "cards" VALUES(3,37,'hearts','Q♥',12,12);
INSERT INTO "cards" VALUES(3,38,'hearts','K♥',13,13);
INSERT INTO "cards" VALUES(3,39,'hearts','A♥',14,14);
INSERT INTO "cards" VALUES(3,40,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(3,41,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(3,42,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(3,43,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(3,44,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(3,45,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(3,46,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(3,47,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(3,48,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(3,49,'spades','J♠',11,11);
INSERT INTO "cards" VALUES(3,50,'spades','Q♠',12,12);
INSERT INTO "cards" VALUES(3,51,'spades','K♠',13,13);
INSERT INTO "cards" VALUES(3,52,'spades','A♠',14,14);
INSERT INTO "cards" VALUES(4,1,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(4,2,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(4,3,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(4,4,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(4,5,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(4,6,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(4,7,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(4,8,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(4,9,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(4,10,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(4,11,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(4,12,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(4,13,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(4,14,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(4,15,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(4,16,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(4,17,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(4,18,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(4,19,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(4,20,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(4,21,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(4,22,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(4,23,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(4,24,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(4,25,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(4,26,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(4,27,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(4,28,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(4,29,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(4,30,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(4,31,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(4,32,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(4,33,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(4,34,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(4,35,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(4,36,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(4,37,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(4,38,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(4,39,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(4,40,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(4,41,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(4,42,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(4,43,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(4,44,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(4,45,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(4,46,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(4,47,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(4,48,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(4,49,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(4,50,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(4,51,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(4,52,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(5,1,'character','1m',1,1);
INSERT INTO "cards" VALUES(5,2,'character','2m',2,2);
INSERT INTO "cards" VALUES(5,3,'character','3m',3,3);
INSERT INTO "cards" VALUES(5,4,'character','4m',4,4);
INSERT INTO "cards" VALUES(5,5,'character','5m',5,5);
INSERT INTO "cards" VALUES(5,6,'character','6m',6,6);
INSERT INTO "cards" VALUES(5,7,'character','7m',7,7);
INSERT INTO "cards" VALUES(5,8,'character','8m',8,8);
INSERT INTO "cards" VALUES(5,9,'character','9m',9,9);
INSERT INTO "cards" VALUES(5,10,'character','1m',1,1);
INSERT INTO "cards" VALUES(5,11,'character','2m',2,2);
INSERT INTO "cards" VALUES(5,12,'character','3m',3,3);
INSERT INTO "cards" VALUES(5,13,'character','4m',4,4);
INSERT INTO "cards" VALUES(5,14,'character','5m',5,5);
INSERT INTO "cards" VALUES(5,15,'character','6m',6,6);
INSERT INTO "cards" VALUES(5,16,'character','7m',7,7);
INSERT INTO "cards" VALUES(5,17,'character','8m',8,8);
INSERT INTO "cards" VALUES(5,18,'character','9m',9,9);
INSERT INTO "cards" VALUES(5,19,'character','1m',1,1);
INSERT INTO "cards" VALUES(5,20,'character','2m',2,2);
INSERT INTO "cards" VALUES(5,21,'character','3m',3,3);
INSERT INTO "cards" VALUES(5,22,'character','4m',4,4);
INSERT INTO "cards" VALUES(5,23,'character','5m',5,5);
INSERT INTO "cards" VALUES(5,24,'character','6m',6,6);
INSERT INTO "cards" VALUES(5,25,'character','7m',7,7);
INSERT INTO "cards" VALUES(5,26,'character','8m',8,8);
INSERT INTO "cards" VALUES(5,27,'character','9m',9,9);
INSERT INTO "cards" VALUES(5,28,'character','1m',1,1);
INSERT INTO "cards" VALUES(5,29,'character','2m',2,2);
INSERT INTO "cards" VALUES(5,30,'character','3m',3,3);
INSERT INTO "cards" VALUES(5,31,'character','4m',4,4);
INSERT INTO "cards" VALUES(5,32,'character','5m',5,5);
INSERT INTO "cards" VALUES(5,33,'character','6m',6,6);
INSERT INTO "cards" VALUES(5,34,'character','7m',7,7);
INSERT INTO "cards" VALUES(5,35,'character','8m',8,8);
INSERT INTO "cards" VALUES(5,36,'character','9m',9,9);
INSERT INTO "cards" VALUES(5,37,'dot','1p',17,17);
INSERT INTO "cards" VALUES(5,38,'dot','2p',18,18);
INSERT INTO "cards" VALUES(5,39,'dot','3p',19,19);
INSERT INTO "cards" VALUES(5,40,'dot','4p',20,20);
INSERT INTO "cards" VALUES(5,41,'dot','5p',21,21);
INSERT INTO "cards" VALUES(5,42,'dot','6p',22,22);
INSERT INTO "cards" VALUES(5,43,'dot','7p',23,23);
INSERT INTO "cards" VALUES(5,44,'dot','8p',24,24);
INSERT INTO "cards" VALUES(5,45,'dot','9p',25,25);
INSERT INTO "cards" VALUES(5,46,'dot','1p',17,17);
INSERT INTO "cards" VALUES(5,47,'dot','2p',18,18);
INSERT INTO "cards" VALUES(5,48,'dot','3p',19,19);
INSERT INTO "cards" VALUES(5,49,'dot','4p',20,20);
INSERT INTO "cards" VALUES(5,50,'dot','5p',21,21);
INSERT INTO "cards" VALUES(5,51,'dot','6p',22,22);
INSERT INTO "cards" VALUES(5,52,'dot','7p',23,23);
INSERT INTO "cards" VALUES(5,53,'dot','8p',24,24);
INSERT INTO "cards" VALUES(5,54,'dot','9p',25,25);
INSERT INTO "cards" VALUES(5,55,'dot','1p',17,17);
INSERT INTO "cards" VALUES(5,56,'dot','2p',18,18);
INSERT INTO "cards" VALUES(5,57,'dot','3p',19,19);
INSERT INTO "cards" VALUES(5,58,'dot','4p',20,20);
INSERT INTO "cards" VALUES(5,59,'dot','5p',21,21);
INSERT INTO "cards" VALUES(5,60,'dot','6p',22,22);
INSERT INTO "cards" VALUES(5,61,'dot','7p',23,23);
INSERT INTO "cards" VALUES(5,62,'dot','8p',24,24);
INSERT INTO "cards" VALUES(5,63,'dot','9p',25,25);
INSERT INTO "cards" VALUES(5,64,'dot','1p',17,17);
INSERT INTO "cards" VALUES(5,65,'dot','2p',18,18);
INSERT INTO "cards" VALUES(5,66,'dot','3p',19,19);
INSERT INTO "cards" VALUES(5,67,'dot','4p',20,20);
INSERT INTO "cards" VALUES(5,68,'dot','5p',21,21);
INSERT INTO "cards" VALUES(5,69,'dot','6p',22,22);
INSERT INTO "cards" VALUES(5,70,'dot','7p',23,23);
INSERT INTO "cards" VALUES(5,71,'dot','8p',24,24);
INSERT INTO "cards" VALUES(5,72,'dot','9p',25,25);
INSERT INTO "cards" VALUES(5,73,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(5,74,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(5,75,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(5,76,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(5,77,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(5,78,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(5,79,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(5,80,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(5,81,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(5,82,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(5,83,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(5,84,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(5,85,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(5,86,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(5,87,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(5,88,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(5,89,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(5,90,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(5,91,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(5,92,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(5,93,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(5,94,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(5,95,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(5,96,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(5,97,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(5,98,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(5,99,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(5,100,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(5,101,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(5,102,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(5,103,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(5,104,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(5,105,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(5,106,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(5,107,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(5,108,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(5,109,'wind','1z',49,49);
INSERT INTO "cards" VALUES(5,110,'wind','2z',50,50);
INSERT INTO "cards" VALUES(5,111,'wind','3z',51,51);
INSERT INTO "cards" VALUES(5,112,'wind','4z',52,52);
INSERT INTO "cards" VALUES(5,113,'wind','1z',49,49);
INSERT INTO "cards" VALUES(5,114,'wind','2z',50,50);
INSERT INTO "cards" VALUES(5,115,'wind','3z',51,51);
INSERT INTO "cards" VALUES(5,116,'wind','4z',52,52);
INSERT INTO "cards" VALUES(5,117,'wind','1z',49,49);
INSERT INTO "cards" VALUES(5,118,'wind','2z',50,50);
INSERT INTO "cards" VALUES(5,119,'wind','3z',51,51);
INSERT INTO "cards" VALUES(5,120,'wind','4z',52,52);
INSERT INTO "cards" VALUES(5,121,'wind','1z',49,49);
INSERT INTO "cards" VALUES(5,122,'wind','2z',50,50);
INSERT INTO "cards" VALUES(5,123,'wind','3z',51,51);
INSERT INTO "cards" VALUES(5,124,'wind','4z',52,52);
INSERT INTO "cards" VALUES(5,125,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(5,126,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(5,127,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(5,128,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(5,129,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(5,130,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(5,131,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(5,132,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(5,133,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(5,134,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(5,135,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(5,136,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(5,137,'flower','1f',81,81);
INSERT INTO "cards" VALUES(5,138,'flower','2f',82,82);
INSERT INTO "cards" VALUES(5,139,'flower','3f',83,83);
INSERT INTO "cards" VALUES(5,140,'flower','4f',84,84);
INSERT INTO "cards" VALUES(5,141,'flower','5f',85,85);
INSERT INTO "cards" VALUES(5,142,'flower','6f',86,86);
INSERT INTO "cards" VALUES(5,143,'flower','7f',87,87);
INSERT INTO "cards" VALUES(5,144,'flower','8f',88,88);
INSERT INTO "cards" VALUES(6,1,'clubs','3',3,3);
INSERT INTO "cards" VALUES(6,2,'diamonds','3',3,3);
INSERT INTO "cards" VALUES(6,3,'hearts','3',3,3);
INSERT INTO "cards" VALUES(6,4,'spades','3',3,3);
INSERT INTO "cards" VALUES(6,5,'clubs','4',4,4);
INSERT INTO "cards" VALUES(6,6,'diamonds','4',4,4);
INSERT INTO "cards" VALUES(6,7,'hearts','4',4,4);
INSERT INTO "cards" VALUES(6,8,'spades','4',4,4);
INSERT INTO "cards" VALUES(6,9,'clubs','5',5,5);
INSERT INTO "cards" VALUES(6,10,'diamonds','5',5,5);
INSERT INTO "cards" VALUES(6,11,'hearts','5',5,5);
INSERT INTO "cards" VALUES(6,12,'spades','5',5,5);
INSERT INTO "cards" VALUES(6,13,'clubs','6',6,6);
INSERT INTO "cards" VALUES(6,14,'diamonds','6',6,6);
INSERT INTO "cards" VALUES(6,15,'hearts','6',6,6);
INSERT INTO "cards" VALUES(6,16,'spades','6',6,6);
INSERT INTO "cards" VALUES(6,17,'clubs','7',7,7);
INSERT INTO "cards" VALUES(6,18,'diamonds','7',7,7);
INSERT INTO "cards" VALUES(6,19,'hearts','7',7,7);
INSERT INTO "cards" VALUES(6,20,'spades','7',7,7);
INSERT INTO "cards" VALUES(6,21,'clubs','8',8,8);
INSERT INTO "cards" VALUES(6,22,'diamonds','8',8,8);
INSERT INTO "cards" VALUES(6,23,'hearts','8',8,8);
INSERT INTO "cards" VALUES(6,24,'spades','8',8,8);
INSERT INTO "cards" VALUES(6,25,'clubs','9',9,9);
INSERT INTO "cards" VALUES(6,26,'diamonds','9',9,9);
INSERT INTO "cards" VALUES(6,27,'hearts','9',9,9);
INSERT INTO "cards" VALUES(6,28,'spades','9',9,9);
INSERT INTO "cards" VALUES(6,29,'clubs','T',10,10);
INSERT INTO "cards" VALUES(6,30,'diamonds','T',10,10);
INSERT INTO "cards" VALUES(6,31,'hearts','T',10,10);
INSERT INTO "cards" VALUES(6,32,'spades','T',10,10);
INSERT INTO "cards" VALUES(6,33,'clubs','J',11,11);
INSERT INTO "cards" VALUES(6,34,'diamonds','J',11,11);
INSERT INTO "cards" VALUES(6,35,'hearts','J',11,11);
INSERT INTO "cards" VALUES(6,36,'spades','J',11,11);
INSERT INTO "cards" VALUES(6,37,'clubs','Q',12,12);
INSERT INTO "cards" VALUES(6,38,'diamonds','Q',12,12);
INSERT INTO "cards" VALUES(6,39,'hearts','Q',12,12);
INSERT INTO "cards" VALUES(6,40,'spades','Q',12,12);
INSERT INTO "cards" VALUES(6,41,'clubs','K',13,13);
INSERT INTO "cards" VALUES(6,42,'diamonds','K',13,13);
INSERT INTO "cards" VALUES(6,43,'hearts','K',13,13);
INSERT INTO "cards" VALUES(6,44,'spades','K',13,13);
INSERT INTO "cards" VALUES(6,45,'clubs','A',14,14);
INSERT INTO "cards" VALUES(6,46,'diamonds','A',14,14);
INSERT INTO "cards" VALUES(6,47,'hearts','A',14,14);
INSERT INTO "cards" VALUES(6,48,'spades','A',14,14);
INSERT INTO "cards" VALUES(6,49,'clubs','2',15,15);
INSERT INTO "cards" VALUES(6,50,'diamonds','2',15,15);
INSERT INTO "cards" VALUES(6,51,'hearts','2',15,15);
INSERT INTO "cards" VALUES(6,52,'spades','2',15,15);
INSERT INTO "cards" VALUES(6,53,'joker','B',16,16);
INSERT INTO "cards" VALUES(6,54,'joker','R',17,17);
CREATE TABLE decks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	fingerprint TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT ck_decks_size CHECK (size > 0), 
	CONSTRAINT uq_decks_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "decks" VALUES(1,'855be969cfeeee6c1682fa7c52f4cf0ae7a153c86861797e1de206dadcd3aae2',12);
INSERT INTO "decks" VALUES(2,'01d1d072408deeb6e66b5d1753ef9aca21e64363143e3235ba862d0acaf170e5',14);
INSERT INTO "decks" VALUES(3,'5f5cd68f455bd29be5980524ff221d62bd1c06120f8ddb90e73f2e82cc716482',52);
INSERT INTO "decks" VALUES(4,'44b757f8a39ddf92c792e54ff94a8fde33b124cbe855bd30297930f4b2bb2244',52);
INSERT INTO "decks" VALUES(5,'0c163a07658eb0e5376fe777c7bf369726b62ea9b7fbe5a4b51922ff32e177c6',144);
INSERT INTO "decks" VALUES(6,'42038405e6379c054f86ee166d0d2eff4fabea361b40fc166685fea31d9dec53',54);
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
INSERT INTO "doudizhu_plays" VALUES(6,1,1,1,'trio-with-kicker','3666',6,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,2,2,'trio-with-kicker','3999',9,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,3,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,4,1,'trio-with-kicker','4TTT',10,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,5,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,6,3,'trio-with-kicker','3AAA',14,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,7,1,'rocket','BR',16,2);
INSERT INTO "doudizhu_plays" VALUES(6,1,8,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,9,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,10,1,'single','4',4,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,11,2,'single','5',5,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,12,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,13,1,'single','7',7,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,14,2,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,15,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,16,1,'single','9',9,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,17,2,'single','J',11,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,18,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,19,1,'single','Q',12,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,20,2,'single','K',13,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,21,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,22,1,'single','A',14,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,23,2,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,24,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,25,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,26,2,'single','4',4,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,27,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,28,1,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,29,2,'single','J',11,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,30,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,31,1,'single','Q',12,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,32,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,33,3,'single','K',13,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,34,1,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(6,1,35,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,36,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(6,1,37,1,'pair','KK',13,1);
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
INSERT INTO "draws" VALUES(1,1,1,1,8,14);
INSERT INTO "draws" VALUES(1,1,1,2,12,9);
INSERT INTO "draws" VALUES(1,1,1,3,2,7);
INSERT INTO "draws" VALUES(1,1,2,1,6,4);
INSERT INTO "draws" VALUES(1,1,2,2,7,6);
INSERT INTO "draws" VALUES(1,1,2,3,1,2);
INSERT INTO "draws" VALUES(1,1,2,4,10,9);
INSERT INTO "draws" VALUES(1,1,2,5,3,3);
INSERT INTO "draws" VALUES(1,1,2,6,4,10);
INSERT INTO "draws" VALUES(1,1,3,1,11,12);
INSERT INTO "draws" VALUES(1,1,3,2,9,6);
INSERT INTO "draws" VALUES(1,1,3,3,5,4);
INSERT INTO "draws" VALUES(1,1,3,4,8,14);
INSERT INTO "draws" VALUES(2,1,1,1,10,9);
INSERT INTO "draws" VALUES(2,1,1,2,11,10);
INSERT INTO "draws" VALUES(2,1,1,3,7,8);
INSERT INTO "draws" VALUES(2,1,1,4,6,4);
INSERT INTO "draws" VALUES(2,1,2,1,3,15);
INSERT INTO "draws" VALUES(2,1,2,2,8,6);
INSERT INTO "draws" VALUES(2,1,2,3,2,3);
INSERT INTO "draws" VALUES(2,1,2,4,13,12);
INSERT INTO "draws" VALUES(2,2,1,1,9,15);
INSERT INTO "draws" VALUES(2,2,1,2,14,9);
INSERT INTO "draws" VALUES(2,2,2,1,12,9);
INSERT INTO "draws" VALUES(2,2,2,2,5,9);
INSERT INTO "draws" VALUES(2,2,2,3,1,6);
INSERT INTO "draws" VALUES(2,2,2,4,4,5);
INSERT INTO "draws" VALUES(2,3,1,1,10,9);
INSERT INTO "draws" VALUES(2,3,1,2,1,6);
INSERT INTO "draws" VALUES(2,3,1,3,3,15);
INSERT INTO "draws" VALUES(2,3,2,1,2,3);
INSERT INTO "draws" VALUES(2,3,2,2,11,4);
INSERT INTO "draws" VALUES(2,3,2,3,12,9);
INSERT INTO "draws" VALUES(2,3,2,4,9,15);
INSERT INTO "draws" VALUES(2,4,1,1,8,6);
INSERT INTO "draws" VALUES(2,4,1,2,13,12);
INSERT INTO "draws" VALUES(2,4,2,1,4,5);
INSERT INTO "draws" VALUES(2,4,2,2,7,8);
INSERT INTO "draws" VALUES(2,4,2,3,5,9);
INSERT INTO "draws" VALUES(2,4,2,4,14,9);
INSERT INTO "draws" VALUES(3,1,1,1,6,7);
INSERT INTO "draws" VALUES(3,1,2,1,31,6);
INSERT INTO "draws" VALUES(3,1,3,1,41,3);
INSERT INTO "draws" VALUES(3,1,4,1,42,4);
INSERT INTO "draws" VALUES(3,1,5,1,37,12);
INSERT INTO "draws" VALUES(3,1,6,1,40,2);
INSERT INTO "draws" VALUES(3,1,7,1,38,13);
INSERT INTO "draws" VALUES(3,1,8,1,5,6);
INSERT INTO "draws" VALUES(3,1,9,1,22,10);
INSERT INTO "draws" VALUES(3,2,1,1,35,10);
INSERT INTO "draws" VALUES(3,2,2,1,20,8);
INSERT INTO "draws" VALUES(3,2,3,1,29,4);
INSERT INTO "draws" VALUES(3,2,4,1,36,11);
INSERT INTO "draws" VALUES(3,2,5,1,12,13);
INSERT INTO "draws" VALUES(3,2,5,2,2,NULL);
INSERT INTO "draws" VALUES(3,2,5,3,11,NULL);
INSERT INTO "draws" VALUES(3,2,5,4,47,9);
INSERT INTO "draws" VALUES(3,2,6,1,27,2);
INSERT INTO "draws" VALUES(3,2,7,1,25,13);
INSERT INTO "draws" VALUES(3,2,7,2,49,NULL);
INSERT INTO "draws" VALUES(3,2,7,3,16,NULL);
INSERT INTO "draws" VALUES(3,2,7,4,4,NULL);
INSERT INTO "draws" VALUES(3,2,7,5,31,6);
INSERT INTO "draws" VALUES(3,2,8,1,8,9);
INSERT INTO "draws" VALUES(3,2,9,1,44,6);
INSERT INTO "draws" VALUES(3,3,1,1,51,13);
INSERT INTO "draws" VALUES(3,3,2,1,18,6);
INSERT INTO "draws" VALUES(3,3,3,1,13,14);
INSERT INTO "draws" VALUES(3,3,4,1,1,2);
INSERT INTO "draws" VALUES(3,3,5,1,35,10);
INSERT INTO "draws" VALUES(3,3,6,1,48,10);
INSERT INTO "draws" VALUES(3,3,7,1,37,12);
INSERT INTO "draws" VALUES(3,3,8,1,28,3);
INSERT INTO "draws" VALUES(3,3,9,1,33,8);
INSERT INTO "draws" VALUES(4,1,1,1,44,6);
INSERT INTO "draws" VALUES(4,1,1,2,30,5);
INSERT INTO "draws" VALUES(4,1,1,3,49,10);
INSERT INTO "draws" VALUES(4,1,2,1,4,5);
INSERT INTO "draws" VALUES(4,1,2,2,38,10);
INSERT INTO "draws" VALUES(4,1,2,3,8,9);
INSERT INTO "draws" VALUES(4,1,3,1,7,8);
INSERT INTO "draws" VALUES(4,1,3,2,27,2);
INSERT INTO "draws" VALUES(4,1,3,3,17,5);
INSERT INTO "draws" VALUES(4,1,3,4,28,3);
INSERT INTO "draws" VALUES(4,2,1,1,19,7);
INSERT INTO "draws" VALUES(4,2,1,2,48,10);
INSERT INTO "draws" VALUES(4,2,1,3,32,7);
INSERT INTO "draws" VALUES(4,2,1,4,5,6);
INSERT INTO "draws" VALUES(4,2,2,1,20,8);
INSERT INTO "draws" VALUES(4,2,2,2,31,6);
INSERT INTO "draws" VALUES(4,2,2,3,46,8);
INSERT INTO "draws" VALUES(4,2,2,4,42,4);
INSERT INTO "draws" VALUES(4,2,2,5,40,2);
INSERT INTO "draws" VALUES(4,2,3,1,1,2);
INSERT INTO "draws" VALUES(4,2,3,2,15,3);
INSERT INTO "draws" VALUES(4,2,3,3,3,4);
INSERT INTO "draws" VALUES(4,2,3,4,16,4);
INSERT INTO "draws" VALUES(4,2,3,5,14,2);
INSERT INTO "draws" VALUES(4,2,3,6,34,9);
INSERT INTO "draws" VALUES(4,3,1,1,18,6);
INSERT INTO "draws" VALUES(4,3,1,2,37,10);
INSERT INTO "draws" VALUES(4,3,1,3,26,1);
INSERT INTO "draws" VALUES(4,3,2,1,35,10);
INSERT INTO "draws" VALUES(4,3,2,2,11,10);
INSERT INTO "draws" VALUES(4,3,3,1,6,7);
INSERT INTO "draws" VALUES(4,3,3,2,33,8);
INSERT INTO "draws" VALUES(4,3,3,3,45,7);
INSERT INTO "draws" VALUES(4,4,1,1,41,3);
INSERT INTO "draws" VALUES(4,4,1,2,47,9);
INSERT INTO "draws" VALUES(4,4,1,3,51,10);
INSERT INTO "draws" VALUES(4,4,2,1,21,9);
INSERT INTO "draws" VALUES(4,4,2,2,12,10);
INSERT INTO "draws" VALUES(4,4,3,1,52,11);
INSERT INTO "draws" VALUES(4,4,3,2,2,3);
INSERT INTO "draws" VALUES(4,4,3,3,43,5);
INSERT INTO "draws" VALUES(4,5,1,1,7,8);
INSERT INTO "draws" VALUES(4,5,1,2,45,7);
INSERT INTO "draws" VALUES(4,5,1,3,12,10);
INSERT INTO "draws" VALUES(4,5,2,1,44,6);
INSERT INTO "draws" VALUES(4,5,2,2,32,7);
INSERT INTO "draws" VALUES(4,5,2,3,9,10);
INSERT INTO "draws" VALUES(4,5,3,1,48,10);
INSERT INTO "draws" VALUES(4,5,3,2,4,5);
INSERT INTO "draws" VALUES(4,6,1,1,50,10);
INSERT INTO "draws" VALUES(4,6,1,2,38,10);
INSERT INTO "draws" VALUES(4,6,2,1,46,8);
INSERT INTO "draws" VALUES(4,6,2,2,47,9);
INSERT INTO "draws" VALUES(4,6,3,1,42,4);
INSERT INTO "draws" VALUES(4,6,3,2,14,2);
INSERT INTO "draws" VALUES(4,6,3,3,21,9);
INSERT INTO "draws" VALUES(4,6,3,4,18,6);
INSERT INTO "draws" VALUES(5,1,1,1,48,19);
INSERT INTO "draws" VALUES(5,1,1,2,71,24);
INSERT INTO "draws" VALUES(5,1,1,3,123,51);
INSERT INTO "draws" VALUES(5,1,1,4,76,36);
INSERT INTO "draws" VALUES(5,1,1,5,12,3);
INSERT INTO "draws" VALUES(5,1,1,6,98,40);
INSERT INTO "draws" VALUES(5,1,1,7,90,41);
INSERT INTO "draws" VALUES(5,1,1,8,138,NULL);
INSERT INTO "draws" VALUES(5,1,1,9,60,22);
INSERT INTO "draws" VALUES(5,1,1,10,111,51);
INSERT INTO "draws" VALUES(5,1,1,11,114,50);
INSERT INTO "draws" VALUES(5,1,1,12,124,52);
INSERT INTO "draws" VALUES(5,1,1,13,101,34);
INSERT INTO "draws" VALUES(5,1,1,14,34,7);
INSERT INTO "draws" VALUES(5,1,1,15,89,40);
INSERT INTO "draws" VALUES(5,1,2,1,50,21);
INSERT INTO "draws" VALUES(5,1,2,2,13,4);
INSERT INTO "draws" VALUES(5,1,2,3,39,19);
INSERT INTO "draws" VALUES(5,1,2,4,63,25);
INSERT INTO "draws" VALUES(5,1,2,5,79,39);
INSERT INTO "draws" VALUES(5,1,2,6,96,38);
INSERT INTO "draws" VALUES(5,1,2,7,127,67);
INSERT INTO "draws" VALUES(5,1,2,8,19,1);
INSERT INTO "draws" VALUES(5,1,2,9,136,67);
INSERT INTO "draws" VALUES(5,1,2,10,82,33);
INSERT INTO "draws" VALUES(5,1,2,11,18,9);
INSERT INTO "draws" VALUES(5,1,2,12,93,35);
INSERT INTO "draws" VALUES(5,1,2,13,144,NULL);
INSERT INTO "draws" VALUES(5,1,2,14,29,2);
INSERT INTO "draws" VALUES(5,1,3,1,7,7);
INSERT INTO "draws" VALUES(5,1,3,2,57,19);
INSERT INTO "draws" VALUES(5,1,3,3,49,20);
INSERT INTO "draws" VALUES(5,1,3,4,128,65);
INSERT INTO "draws" VALUES(5,1,3,5,75,35);
INSERT INTO "draws" VALUES(5,1,3,6,141,NULL);
INSERT INTO "draws" VALUES(5,1,3,7,62,24);
INSERT INTO "draws" VALUES(5,1,3,8,31,4);
INSERT INTO "draws" VALUES(5,1,3,9,33,6);
INSERT INTO "draws" VALUES(5,1,3,10,108,41);
INSERT INTO "draws" VALUES(5,1,3,11,67,20);
INSERT INTO "draws" VALUES(5,1,3,12,46,17);
INSERT INTO "draws" VALUES(5,1,3,13,68,21);
INSERT INTO "draws" VALUES(5,1,3,14,42,22);
INSERT INTO "draws" VALUES(5,1,4,1,20,2);
INSERT INTO "draws" VALUES(5,1,4,2,109,49);
INSERT INTO "draws" VALUES(5,1,4,3,69,22);
INSERT INTO "draws" VALUES(5,1,4,4,118,50);
INSERT INTO "draws" VALUES(5,1,4,5,35,8);
INSERT INTO "draws" VALUES(5,1,4,6,59,21);
INSERT INTO "draws" VALUES(5,1,4,7,8,8);
INSERT INTO "draws" VALUES(5,1,4,8,6,6);
INSERT INTO "draws" VALUES(5,1,4,9,37,17);
INSERT INTO "draws" VALUES(5,1,4,10,116,52);
INSERT INTO "draws" VALUES(5,1,4,11,17,8);
INSERT INTO "draws" VALUES(5,1,4,12,74,34);
INSERT INTO "draws" VALUES(5,1,4,13,113,49);
INSERT INTO "draws" VALUES(6,1,1,1,30,10);
INSERT INTO "draws" VALUES(6,1,1,2,49,15);
INSERT INTO "draws" VALUES(6,1,1,3,42,13);
INSERT INTO "draws" VALUES(6,1,1,4,21,8);
INSERT INTO "draws" VALUES(6,1,1,5,5,4);
INSERT INTO "draws" VALUES(6,1,1,6,53,16);
INSERT INTO "draws" VALUES(6,1,1,7,39,12);
INSERT INTO "draws" VALUES(6,1,1,8,40,12);
INSERT INTO "draws" VALUES(6,1,1,9,32,10);
INSERT INTO "draws" VALUES(6,1,1,10,16,6);
INSERT INTO "draws" VALUES(6,1,1,11,31,10);
INSERT INTO "draws" VALUES(6,1,1,12,14,6);
INSERT INTO "draws" VALUES(6,1,1,13,54,17);
INSERT INTO "draws" VALUES(6,1,1,14,8,4);
INSERT INTO "draws" VALUES(6,1,1,15,13,6);
INSERT INTO "draws" VALUES(6,1,1,16,41,13);
INSERT INTO "draws" VALUES(6,1,1,17,1,3);
INSERT INTO "draws" VALUES(6,1,1,18,25,9);
INSERT INTO "draws" VALUES(6,1,1,19,19,7);
INSERT INTO "draws" VALUES(6,1,1,20,46,14);
INSERT INTO "draws" VALUES(6,1,2,1,7,4);
INSERT INTO "draws" VALUES(6,1,2,2,12,5);
INSERT INTO "draws" VALUES(6,1,2,3,36,11);
INSERT INTO "draws" VALUES(6,1,2,4,18,7);
INSERT INTO "draws" VALUES(6,1,2,5,34,11);
INSERT INTO "draws" VALUES(6,1,2,6,15,6);
INSERT INTO "draws" VALUES(6,1,2,7,26,9);
INSERT INTO "draws" VALUES(6,1,2,8,43,13);
INSERT INTO "draws" VALUES(6,1,2,9,27,9);
INSERT INTO "draws" VALUES(6,1,2,10,3,3);
INSERT INTO "draws" VALUES(6,1,2,11,24,8);
INSERT INTO "draws" VALUES(6,1,2,12,37,12);
INSERT INTO "draws" VALUES(6,1,2,13,38,12);
INSERT INTO "draws" VALUES(6,1,2,14,22,8);
INSERT INTO "draws" VALUES(6,1,2,15,28,9);
INSERT INTO "draws" VALUES(6,1,2,16,17,7);
INSERT INTO "draws" VALUES(6,1,2,17,51,15);
INSERT INTO "draws" VALUES(6,1,3,1,33,11);
INSERT INTO "draws" VALUES(6,1,3,2,47,14);
INSERT INTO "draws" VALUES(6,1,3,3,50,15);
INSERT INTO "draws" VALUES(6,1,3,4,44,13);
INSERT INTO "draws" VALUES(6,1,3,5,10,5);
INSERT INTO "draws" VALUES(6,1,3,6,11,5);
INSERT INTO "draws" VALUES(6,1,3,7,52,15);
INSERT INTO "draws" VALUES(6,1,3,8,45,14);
INSERT INTO "draws" VALUES(6,1,3,9,4,3);
INSERT INTO "draws" VALUES(6,1,3,10,9,5);
INSERT INTO "draws" VALUES(6,1,3,11,2,3);
INSERT INTO "draws" VALUES(6,1,3,12,20,7);
INSERT INTO "draws" VALUES(6,1,3,13,6,4);
INSERT INTO "draws" VALUES(6,1,3,14,35,11);
INSERT INTO "draws" VALUES(6,1,3,15,48,14);
INSERT INTO "draws" VALUES(6,1,3,16,23,8);
INSERT INTO "draws" VALUES(6,1,3,17,29,10);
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
INSERT INTO "hands" VALUES(1,1,1,30,3,0,'win');
INSERT INTO "hands" VALUES(1,1,2,34,6,1,'loss');
INSERT INTO "hands" VALUES(1,1,3,36,4,1,'loss');
INSERT INTO "hands" VALUES(2,1,1,31,4,0,'win');
INSERT INTO "hands" VALUES(2,1,2,36,4,1,'loss');
INSERT INTO "hands" VALUES(2,2,1,24,2,0,'loss');
INSERT INTO "hands" VALUES(2,2,2,29,4,0,'win');
INSERT INTO "hands" VALUES(2,3,1,30,3,0,'loss');
INSERT INTO "hands" VALUES(2,3,2,31,4,0,'win');
INSERT INTO "hands" VALUES(2,4,1,18,2,0,'loss');
INSERT INTO "hands" VALUES(2,4,2,31,4,0,'win');
INSERT INTO "hands" VALUES(3,1,1,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,1,2,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,1,3,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,1,4,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,1,5,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,1,6,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,1,7,13,1,NULL,'win');
INSERT INTO "hands" VALUES(3,1,8,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,1,9,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,2,1,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,2,2,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,2,3,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,2,4,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,2,5,16,4,NULL,'win');
INSERT INTO "hands" VALUES(3,2,6,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,2,7,8,5,NULL,'loss');
INSERT INTO "hands" VALUES(3,2,8,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,2,9,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,3,1,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,3,2,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,3,3,11,1,NULL,'win');
INSERT INTO "hands" VALUES(3,3,4,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,3,5,15,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,3,6,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,3,7,7,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,3,8,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(3,3,9,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,1,1,21,3,0,'win');
INSERT INTO "hands" VALUES(4,1,2,24,3,1,'loss');
INSERT INTO "hands" VALUES(4,1,3,18,4,0,NULL);
INSERT INTO "hands" VALUES(4,2,1,NULL,4,0,'win');
INSERT INTO "hands" VALUES(4,2,2,NULL,5,0,'win');
INSERT INTO "hands" VALUES(4,2,3,24,6,1,NULL);
INSERT INTO "hands" VALUES(4,3,1,17,3,0,'win');
INSERT INTO "hands" VALUES(4,3,2,20,2,0,'win');
INSERT INTO "hands" VALUES(4,3,3,22,3,1,NULL);
INSERT INTO "hands" VALUES(4,4,1,22,3,1,'loss');
INSERT INTO "hands" VALUES(4,4,2,19,2,0,'tie');
INSERT INTO "hands" VALUES(4,4,3,19,3,0,NULL);
INSERT INTO "hands" VALUES(4,5,1,25,3,1,'loss');
INSERT INTO "hands" VALUES(4,5,2,23,3,1,'loss');
INSERT INTO "hands" VALUES(4,5,3,15,2,0,NULL);
INSERT INTO "hands" VALUES(4,6,1,20,2,0,'loss');
INSERT INTO "hands" VALUES(4,6,2,17,2,0,'loss');
INSERT INTO "hands" VALUES(4,6,3,21,4,0,NULL);
INSERT INTO "hands" VALUES(5,1,1,4,15,NULL,NULL);
INSERT INTO "hands" VALUES(5,1,2,3,14,NULL,NULL);
INSERT INTO "hands" VALUES(5,1,3,4,14,NULL,NULL);
INSERT INTO "hands" VALUES(5,1,4,4,13,NULL,NULL);
INSERT INTO "hands" VALUES(6,1,1,0,20,NULL,'win');
INSERT INTO "hands" VALUES(6,1,2,6,17,NULL,'loss');
INSERT INTO "hands" VALUES(6,1,3,12,17,NULL,'loss');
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
INSERT INTO "players" VALUES(1,1,'Ann',24,NULL);
INSERT INTO "players" VALUES(1,2,'Bob',NULL,'{"strategy": "chase"}');
INSERT INTO "players" VALUES(1,3,'Cy',NULL,'{"strategy": "mine.py", "source": "def decide(view):\n    return \"hit\" if view.total <= max(view.to_beat, 22) else \"stand\"\n", "sha256": "000a4c7e0d02fdddee301f0649329da3fa8aea9e379f13a9a9de63b321568091"}');
INSERT INTO "players" VALUES(2,1,'Ann',NULL,'{"strategy": "best"}');
INSERT INTO "players" VALUES(2,2,'Bob',27,NULL);
INSERT INTO "players" VALUES(3,1,'Player1',NULL,NULL);
INSERT INTO "players" VALUES(3,2,'Player2',NULL,NULL);
INSERT INTO "players" VALUES(3,3,'Player3',NULL,NULL);
INSERT INTO "players" VALUES(3,4,'Player4',NULL,NULL);
INSERT INTO "players" VALUES(3,5,'Player5',NULL,NULL);
INSERT INTO "players" VALUES(3,6,'Player6',NULL,NULL);
INSERT INTO "players" VALUES(3,7,'Player7',NULL,NULL);
INSERT INTO "players" VALUES(3,8,'Player8',NULL,NULL);
INSERT INTO "players" VALUES(3,9,'Player9',NULL,NULL);
INSERT INTO "players" VALUES(4,1,'A',NULL,'{"bankroll": "100.00", "bet": "hilo-1.00-2.00", "strategy": "basic"}');
INSERT INTO "players" VALUES(4,2,'B',NULL,'{"bankroll": "50.00", "bet": "martingale-1.00", "strategy": "basic"}');
INSERT INTO "players" VALUES(4,3,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(5,1,'East',NULL,NULL);
INSERT INTO "players" VALUES(5,2,'South',NULL,NULL);
INSERT INTO "players" VALUES(5,3,'West',NULL,NULL);
INSERT INTO "players" VALUES(5,4,'North',NULL,NULL);
INSERT INTO "players" VALUES(6,1,'Player1',NULL,NULL);
INSERT INTO "players" VALUES(6,2,'Player2',NULL,NULL);
INSERT INTO "players" VALUES(6,3,'Player3',NULL,NULL);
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
INSERT INTO "rounds" VALUES(2,1,1);
INSERT INTO "rounds" VALUES(2,2,1);
INSERT INTO "rounds" VALUES(2,3,2);
INSERT INTO "rounds" VALUES(2,4,2);
INSERT INTO "rounds" VALUES(3,1,1);
INSERT INTO "rounds" VALUES(3,2,1);
INSERT INTO "rounds" VALUES(3,3,1);
INSERT INTO "rounds" VALUES(4,1,1);
INSERT INTO "rounds" VALUES(4,2,1);
INSERT INTO "rounds" VALUES(4,3,1);
INSERT INTO "rounds" VALUES(4,4,1);
INSERT INTO "rounds" VALUES(4,5,1);
INSERT INTO "rounds" VALUES(4,6,1);
INSERT INTO "rounds" VALUES(5,1,1);
INSERT INTO "rounds" VALUES(6,1,1);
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
INSERT INTO "runs" VALUES(1,'2fb590eb-692f-482b-a468-a980146ca402','jackblack','2026-12-25 12:49:08','first','A note',1,'a.deck',1,1,'{"symbols": "mixed", "last_round": "finish"}','0.2.0');
INSERT INTO "runs" VALUES(2,'55e25c34-7354-4967-8178-5a0b8a103d00','jackblack','2026-12-25 12:49:09',NULL,NULL,2,'b.deck',2,2,'{"symbols": "uniform", "last_round": "drop"}','0.2.0');
INSERT INTO "runs" VALUES(3,'a5e542bf-dd0b-41b8-86c9-f76853bcf5df','war','2026-12-25 12:49:10',NULL,NULL,3,'52-card deck',7,1,'{"return": "shuffled", "max_turns": 3}','0.2.0');
INSERT INTO "runs" VALUES(4,'76453cfd-d82d-4e40-9226-d79be55c0a9a','blackjack','2026-12-25 12:49:11',NULL,NULL,4,'52-card deck',3,1,'{"rounds": 6, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 1, "double": "any", "split_hands": 4, "surrender": "late"}','0.2.0');
INSERT INTO "runs" VALUES(5,'674806a9-af72-4cd1-8550-3d258fdf62bd','mahjong','2026-12-25 12:49:12',NULL,NULL,5,'144-tile wall',1,1,'{}','0.2.0');
INSERT INTO "runs" VALUES(6,'aecf7d20-5d75-415d-b7f5-bc349916e566','doudizhu','2026-12-25 12:49:13',NULL,NULL,6,'54-card deck',1,1,'{"policy": "greedy"}','0.2.0');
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
INSERT INTO "sweep_counts" VALUES(1,1,1,1,1,0,3,0);
INSERT INTO "sweep_counts" VALUES(1,1,1,2,1,2,1,0);
INSERT INTO "sweep_counts" VALUES(1,1,2,1,3,0,1,1);
INSERT INTO "sweep_counts" VALUES(1,1,2,2,1,2,1,1);
INSERT INTO "sweep_counts" VALUES(1,2,1,1,3,0,1,0);
INSERT INTO "sweep_counts" VALUES(1,2,1,2,3,0,1,0);
INSERT INTO "sweep_counts" VALUES(1,2,2,1,1,0,3,3);
INSERT INTO "sweep_counts" VALUES(1,2,2,2,1,0,3,2);
INSERT INTO "sweep_counts" VALUES(1,3,1,1,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(1,3,1,2,0,0,5,2);
INSERT INTO "sweep_counts" VALUES(1,3,2,1,4,0,1,1);
INSERT INTO "sweep_counts" VALUES(1,3,2,2,5,0,0,0);
INSERT INTO "sweep_counts" VALUES(1,4,1,1,2,0,3,1);
INSERT INTO "sweep_counts" VALUES(1,4,1,2,2,0,4,0);
INSERT INTO "sweep_counts" VALUES(1,4,2,1,3,0,2,2);
INSERT INTO "sweep_counts" VALUES(1,4,2,2,4,0,2,1);
INSERT INTO "sweep_counts" VALUES(2,1,1,1,3,0,7,3);
INSERT INTO "sweep_counts" VALUES(2,1,1,2,4,0,6,1);
INSERT INTO "sweep_counts" VALUES(2,2,1,1,3,0,7,3);
INSERT INTO "sweep_counts" VALUES(2,2,1,2,4,0,6,1);
INSERT INTO "sweep_counts" VALUES(3,1,1,1,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,2,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,1,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,2,0,0,1,0);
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
INSERT INTO "sweep_details" VALUES(1,'jackblack','grid',NULL,1,NULL);
INSERT INTO "sweep_details" VALUES(2,'blackjack',NULL,NULL,0,NULL);
INSERT INTO "sweep_details" VALUES(3,'war',NULL,NULL,0,NULL);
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
INSERT INTO "sweep_grid" VALUES(1,1,'{"Ann": 24, "deck": "a.deck"}','[{"max_hit": 24, "settings": null}, {"max_hit": 27, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',1,'a.deck');
INSERT INTO "sweep_grid" VALUES(1,2,'{"Ann": 24, "deck": "b.deck"}','[{"max_hit": 24, "settings": null}, {"max_hit": 27, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',2,'b.deck');
INSERT INTO "sweep_grid" VALUES(1,3,'{"Ann": "chase", "deck": "a.deck"}','[{"max_hit": null, "settings": {"strategy": "chase"}}, {"max_hit": 27, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',1,'a.deck');
INSERT INTO "sweep_grid" VALUES(1,4,'{"Ann": "chase", "deck": "b.deck"}','[{"max_hit": null, "settings": {"strategy": "chase"}}, {"max_hit": 27, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',2,'b.deck');
INSERT INTO "sweep_grid" VALUES(2,1,'{"Player.bet": 10}','[{"max_hit": null, "settings": {"bankroll": "1000.00", "bet": "10.00", "strategy": "basic"}}, {"max_hit": null, "settings": null}]','{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 1, "double": "any", "split_hands": 4}',4,'52-card deck');
INSERT INTO "sweep_grid" VALUES(2,2,'{"Player.bet": "martingale-5"}','[{"max_hit": null, "settings": {"bankroll": "1000.00", "bet": "martingale-5.00", "strategy": "basic"}}, {"max_hit": null, "settings": null}]','{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 1, "double": "any", "split_hands": 4}',4,'52-card deck');
INSERT INTO "sweep_grid" VALUES(3,1,'{}','[{"max_hit": null, "settings": null}, {"max_hit": null, "settings": null}]','{"return": "shuffled", "max_turns": 100000}',3,'52-card deck');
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
INSERT INTO "sweep_measures" VALUES(1,1,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(1,2,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(1,3,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(1,4,'bust_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(1,5,'win_rate','rate','seat');
INSERT INTO "sweep_measures" VALUES(1,6,'tie_rate','rate','seat');
INSERT INTO "sweep_measures" VALUES(1,7,'loss_rate','rate','seat');
INSERT INTO "sweep_measures" VALUES(1,8,'bust_rate','rate','seat');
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
INSERT INTO "sweep_measures" VALUES(3,4,'games','count','table');
INSERT INTO "sweep_measures" VALUES(3,5,'finished_games','count','table');
INSERT INTO "sweep_measures" VALUES(3,6,'average_turns_in_finished_games','mean','table');
INSERT INTO "sweep_measures" VALUES(3,7,'longest_finished_game','count','table');
INSERT INTO "sweep_measures" VALUES(3,8,'average_wars_in_finished_games','mean','table');
INSERT INTO "sweep_measures" VALUES(3,9,'cycle_rate','rate','table');
INSERT INTO "sweep_measures" VALUES(3,10,'turn_limit_rate','rate','table');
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
INSERT INTO "sweep_players" VALUES(1,1,'Ann',NULL,NULL,1);
INSERT INTO "sweep_players" VALUES(1,2,'Bob',27,27,NULL);
INSERT INTO "sweep_players" VALUES(2,1,'Player',NULL,NULL,1);
INSERT INTO "sweep_players" VALUES(2,2,'Dealer',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(3,1,'Player1',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(3,2,'Player2',NULL,NULL,NULL);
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
INSERT INTO "sweep_points" VALUES(1,1,1,24);
INSERT INTO "sweep_points" VALUES(1,1,2,27);
INSERT INTO "sweep_points" VALUES(1,2,1,24);
INSERT INTO "sweep_points" VALUES(1,2,2,27);
INSERT INTO "sweep_points" VALUES(1,3,1,NULL);
INSERT INTO "sweep_points" VALUES(1,3,2,27);
INSERT INTO "sweep_points" VALUES(1,4,1,NULL);
INSERT INTO "sweep_points" VALUES(1,4,2,27);
INSERT INTO "sweep_points" VALUES(2,1,1,NULL);
INSERT INTO "sweep_points" VALUES(2,2,1,NULL);
INSERT INTO "sweep_points" VALUES(3,1,1,NULL);
INSERT INTO "sweep_points" VALUES(3,1,2,NULL);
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
INSERT INTO "sweep_samples" VALUES(1,1,5,1,1,1,4);
INSERT INTO "sweep_samples" VALUES(1,1,5,1,2,2,4);
INSERT INTO "sweep_samples" VALUES(1,1,5,2,1,3,4);
INSERT INTO "sweep_samples" VALUES(1,1,5,2,2,0,4);
INSERT INTO "sweep_samples" VALUES(1,1,6,1,1,0,4);
INSERT INTO "sweep_samples" VALUES(1,1,6,1,2,2,4);
INSERT INTO "sweep_samples" VALUES(1,1,6,2,1,0,4);
INSERT INTO "sweep_samples" VALUES(1,1,6,2,2,2,4);
INSERT INTO "sweep_samples" VALUES(1,1,7,1,1,3,4);
INSERT INTO "sweep_samples" VALUES(1,1,7,1,2,0,4);
INSERT INTO "sweep_samples" VALUES(1,1,7,2,1,1,4);
INSERT INTO "sweep_samples" VALUES(1,1,7,2,2,2,4);
INSERT INTO "sweep_samples" VALUES(1,1,8,1,1,1,4);
INSERT INTO "sweep_samples" VALUES(1,1,8,1,2,0,4);
INSERT INTO "sweep_samples" VALUES(1,1,8,2,1,0,4);
INSERT INTO "sweep_samples" VALUES(1,1,8,2,2,1,4);
INSERT INTO "sweep_samples" VALUES(1,2,5,1,1,1,4);
INSERT INTO "sweep_samples" VALUES(1,2,5,1,2,3,4);
INSERT INTO "sweep_samples" VALUES(1,2,5,2,1,3,4);
INSERT INTO "sweep_samples" VALUES(1,2,5,2,2,1,4);
INSERT INTO "sweep_samples" VALUES(1,2,6,1,1,0,4);
INSERT INTO "sweep_samples" VALUES(1,2,6,1,2,0,4);
INSERT INTO "sweep_samples" VALUES(1,2,6,2,1,0,4);
INSERT INTO "sweep_samples" VALUES(1,2,6,2,2,0,4);
INSERT INTO "sweep_samples" VALUES(1,2,7,1,1,3,4);
INSERT INTO "sweep_samples" VALUES(1,2,7,1,2,1,4);
INSERT INTO "sweep_samples" VALUES(1,2,7,2,1,1,4);
INSERT INTO "sweep_samples" VALUES(1,2,7,2,2,3,4);
INSERT INTO "sweep_samples" VALUES(1,2,8,1,1,2,4);
INSERT INTO "sweep_samples" VALUES(1,2,8,1,2,1,4);
INSERT INTO "sweep_samples" VALUES(1,2,8,2,1,1,4);
INSERT INTO "sweep_samples" VALUES(1,2,8,2,2,1,4);
INSERT INTO "sweep_samples" VALUES(1,3,5,1,1,1,5);
INSERT INTO "sweep_samples" VALUES(1,3,5,1,2,2,5);
INSERT INTO "sweep_samples" VALUES(1,3,5,2,1,4,5);
INSERT INTO "sweep_samples" VALUES(1,3,5,2,2,3,5);
INSERT INTO "sweep_samples" VALUES(1,3,6,1,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,3,6,1,2,0,5);
INSERT INTO "sweep_samples" VALUES(1,3,6,2,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,3,6,2,2,0,5);
INSERT INTO "sweep_samples" VALUES(1,3,7,1,1,4,5);
INSERT INTO "sweep_samples" VALUES(1,3,7,1,2,3,5);
INSERT INTO "sweep_samples" VALUES(1,3,7,2,1,1,5);
INSERT INTO "sweep_samples" VALUES(1,3,7,2,2,2,5);
INSERT INTO "sweep_samples" VALUES(1,3,8,1,1,1,5);
INSERT INTO "sweep_samples" VALUES(1,3,8,1,2,0,5);
INSERT INTO "sweep_samples" VALUES(1,3,8,2,1,1,5);
INSERT INTO "sweep_samples" VALUES(1,3,8,2,2,2,5);
INSERT INTO "sweep_samples" VALUES(1,4,5,1,1,2,5);
INSERT INTO "sweep_samples" VALUES(1,4,5,1,2,0,6);
INSERT INTO "sweep_samples" VALUES(1,4,5,2,1,3,5);
INSERT INTO "sweep_samples" VALUES(1,4,5,2,2,6,6);
INSERT INTO "sweep_samples" VALUES(1,4,6,1,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,4,6,1,2,0,6);
INSERT INTO "sweep_samples" VALUES(1,4,6,2,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,4,6,2,2,0,6);
INSERT INTO "sweep_samples" VALUES(1,4,7,1,1,3,5);
INSERT INTO "sweep_samples" VALUES(1,4,7,1,2,6,6);
INSERT INTO "sweep_samples" VALUES(1,4,7,2,1,2,5);
INSERT INTO "sweep_samples" VALUES(1,4,7,2,2,0,6);
INSERT INTO "sweep_samples" VALUES(1,4,8,1,1,1,5);
INSERT INTO "sweep_samples" VALUES(1,4,8,1,2,1,6);
INSERT INTO "sweep_samples" VALUES(1,4,8,2,1,2,5);
INSERT INTO "sweep_samples" VALUES(1,4,8,2,2,0,6);
INSERT INTO "sweep_samples" VALUES(2,1,1,1,1,-5000,10000);
INSERT INTO "sweep_samples" VALUES(2,1,1,1,2,-2000,10000);
INSERT INTO "sweep_samples" VALUES(2,1,2,1,1,0,1);
INSERT INTO "sweep_samples" VALUES(2,1,2,1,2,0,1);
INSERT INTO "sweep_samples" VALUES(2,1,7,1,0,20000,NULL);
INSERT INTO "sweep_samples" VALUES(2,1,8,1,0,-7000,NULL);
INSERT INTO "sweep_samples" VALUES(2,2,1,1,1,1000,65500);
INSERT INTO "sweep_samples" VALUES(2,2,1,1,2,1500,8500);
INSERT INTO "sweep_samples" VALUES(2,2,2,1,1,0,1);
INSERT INTO "sweep_samples" VALUES(2,2,2,1,2,0,1);
INSERT INTO "sweep_samples" VALUES(2,2,7,1,0,74000,NULL);
INSERT INTO "sweep_samples" VALUES(2,2,8,1,0,2500,NULL);
INSERT INTO "sweep_samples" VALUES(3,1,4,0,0,2,NULL);
INSERT INTO "sweep_samples" VALUES(3,1,5,0,0,2,NULL);
INSERT INTO "sweep_samples" VALUES(3,1,6,0,1,344,1);
INSERT INTO "sweep_samples" VALUES(3,1,6,0,2,148,1);
INSERT INTO "sweep_samples" VALUES(3,1,7,0,0,344,NULL);
INSERT INTO "sweep_samples" VALUES(3,1,8,0,1,25,1);
INSERT INTO "sweep_samples" VALUES(3,1,8,0,2,11,1);
INSERT INTO "sweep_samples" VALUES(3,1,9,0,1,0,1);
INSERT INTO "sweep_samples" VALUES(3,1,9,0,2,0,1);
INSERT INTO "sweep_samples" VALUES(3,1,10,0,1,0,1);
INSERT INTO "sweep_samples" VALUES(3,1,10,0,2,0,1);
CREATE TABLE sweep_tags (
	sweep_id INTEGER NOT NULL, 
	tag TEXT NOT NULL, 
	CONSTRAINT pk_sweep_tags PRIMARY KEY (sweep_id, tag), 
	CONSTRAINT fk_sweep_tags_sweeps FOREIGN KEY(sweep_id) REFERENCES sweeps (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_tags" VALUES(1,'sample');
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
INSERT INTO "sweeps" VALUES(1,'bc380964-e36b-4724-bec1-6c072c4d9d95','2026-12-25 12:49:14',1,'a.deck',1,2,'{"symbols": "mixed", "last_round": "finish"}','0.2.0');
INSERT INTO "sweeps" VALUES(2,'cc6aabf9-35df-4dc3-9450-a8c6572296cf','2026-12-25 12:49:15',4,'52-card deck',1,2,'{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 1, "double": "any", "split_hands": 4}','0.2.0');
INSERT INTO "sweeps" VALUES(3,'a0fb49e6-8a85-470c-a801-acd1ad887638','2026-12-25 12:49:15',3,'52-card deck',1,2,'{"return": "shuffled", "max_turns": 100000}','0.2.0');
CREATE TABLE tags (
	run_id INTEGER NOT NULL, 
	tag TEXT NOT NULL, 
	CONSTRAINT pk_tags PRIMARY KEY (run_id, tag), 
	CONSTRAINT fk_tags_runs FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tags" VALUES(1,'sample');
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
INSERT INTO "tallies" VALUES(1,1,1,0,0);
INSERT INTO "tallies" VALUES(1,2,0,0,1);
INSERT INTO "tallies" VALUES(1,3,0,0,1);
INSERT INTO "tallies" VALUES(2,1,1,0,3);
INSERT INTO "tallies" VALUES(2,2,3,0,1);
INSERT INTO "tallies" VALUES(3,1,0,1,0);
INSERT INTO "tallies" VALUES(3,2,0,1,0);
INSERT INTO "tallies" VALUES(3,3,0,1,0);
INSERT INTO "tallies" VALUES(3,4,0,1,0);
INSERT INTO "tallies" VALUES(3,5,0,1,0);
INSERT INTO "tallies" VALUES(3,6,0,1,0);
INSERT INTO "tallies" VALUES(3,7,0,1,0);
INSERT INTO "tallies" VALUES(3,8,0,1,0);
INSERT INTO "tallies" VALUES(3,9,0,1,0);
INSERT INTO "tallies" VALUES(4,1,3,0,3);
INSERT INTO "tallies" VALUES(4,2,2,1,3);
INSERT INTO "tallies" VALUES(5,1,0,0,0);
INSERT INTO "tallies" VALUES(5,2,0,0,0);
INSERT INTO "tallies" VALUES(5,3,0,0,0);
INSERT INTO "tallies" VALUES(5,4,0,0,0);
INSERT INTO "tallies" VALUES(6,1,1,0,0);
INSERT INTO "tallies" VALUES(6,2,0,0,1);
INSERT INTO "tallies" VALUES(6,3,0,0,1);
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
INSERT INTO "trials" VALUES(1,1,1,1,'reset');
INSERT INTO "trials" VALUES(2,1,1,2,'exhausted');
INSERT INTO "trials" VALUES(2,2,3,2,'dropped');
INSERT INTO "trials" VALUES(3,1,1,3,'turn-limit');
INSERT INTO "trials" VALUES(4,1,1,6,'played');
INSERT INTO "trials" VALUES(5,1,1,1,'dealt');
INSERT INTO "trials" VALUES(6,1,1,1,'out');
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
INSERT INTO "war_draws" VALUES(3,1,1,1,0,1);
INSERT INTO "war_draws" VALUES(3,1,2,1,0,1);
INSERT INTO "war_draws" VALUES(3,1,3,1,0,1);
INSERT INTO "war_draws" VALUES(3,1,4,1,0,1);
INSERT INTO "war_draws" VALUES(3,1,5,1,0,1);
INSERT INTO "war_draws" VALUES(3,1,6,1,0,1);
INSERT INTO "war_draws" VALUES(3,1,7,1,0,1);
INSERT INTO "war_draws" VALUES(3,1,8,1,0,1);
INSERT INTO "war_draws" VALUES(3,1,9,1,0,1);
INSERT INTO "war_draws" VALUES(3,2,1,1,0,1);
INSERT INTO "war_draws" VALUES(3,2,2,1,0,1);
INSERT INTO "war_draws" VALUES(3,2,3,1,0,1);
INSERT INTO "war_draws" VALUES(3,2,4,1,0,1);
INSERT INTO "war_draws" VALUES(3,2,5,1,0,1);
INSERT INTO "war_draws" VALUES(3,2,5,2,1,0);
INSERT INTO "war_draws" VALUES(3,2,5,3,1,0);
INSERT INTO "war_draws" VALUES(3,2,5,4,1,1);
INSERT INTO "war_draws" VALUES(3,2,6,1,0,1);
INSERT INTO "war_draws" VALUES(3,2,7,1,0,1);
INSERT INTO "war_draws" VALUES(3,2,7,2,1,0);
INSERT INTO "war_draws" VALUES(3,2,7,3,1,0);
INSERT INTO "war_draws" VALUES(3,2,7,4,1,0);
INSERT INTO "war_draws" VALUES(3,2,7,5,1,1);
INSERT INTO "war_draws" VALUES(3,2,8,1,0,1);
INSERT INTO "war_draws" VALUES(3,2,9,1,0,1);
INSERT INTO "war_draws" VALUES(3,3,1,1,0,1);
INSERT INTO "war_draws" VALUES(3,3,2,1,0,1);
INSERT INTO "war_draws" VALUES(3,3,3,1,0,1);
INSERT INTO "war_draws" VALUES(3,3,4,1,0,1);
INSERT INTO "war_draws" VALUES(3,3,5,1,0,1);
INSERT INTO "war_draws" VALUES(3,3,6,1,0,1);
INSERT INTO "war_draws" VALUES(3,3,7,1,0,1);
INSERT INTO "war_draws" VALUES(3,3,8,1,0,1);
INSERT INTO "war_draws" VALUES(3,3,9,1,0,1);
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
INSERT INTO "wars" VALUES(3,2,1,13,2);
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
INSERT INTO "sqlite_sequence" VALUES('decks',6);
INSERT INTO "sqlite_sequence" VALUES('runs',6);
INSERT INTO "sqlite_sequence" VALUES('sweeps',3);
COMMIT;
