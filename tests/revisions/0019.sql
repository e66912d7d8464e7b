PRAGMA application_id = 1248543339;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0019');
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
INSERT INTO "blackjack_bets" VALUES(3,1,1,100,-100,99900);
INSERT INTO "blackjack_bets" VALUES(3,2,1,500,1000,100900);
INSERT INTO "blackjack_bets" VALUES(3,3,1,500,500,101400);
INSERT INTO "blackjack_bets" VALUES(3,4,1,500,1000,102400);
INSERT INTO "blackjack_bets" VALUES(3,5,1,500,-500,101900);
INSERT INTO "blackjack_bets" VALUES(3,6,1,500,-500,101400);
INSERT INTO "blackjack_bets" VALUES(3,7,1,500,750,102150);
INSERT INTO "blackjack_bets" VALUES(3,8,1,500,0,102150);
INSERT INTO "blackjack_bets" VALUES(3,9,1,500,750,102900);
INSERT INTO "blackjack_bets" VALUES(3,10,1,500,0,102900);
INSERT INTO "blackjack_bets" VALUES(3,11,1,100,-100,102800);
INSERT INTO "blackjack_bets" VALUES(3,12,1,100,-100,102700);
INSERT INTO "blackjack_bets" VALUES(7,1,1,1000,-1000,99000);
INSERT INTO "blackjack_bets" VALUES(7,2,1,4000,-4000,95000);
INSERT INTO "blackjack_bets" VALUES(7,3,1,4000,4000,99000);
INSERT INTO "blackjack_bets" VALUES(7,4,1,4000,8000,107000);
INSERT INTO "blackjack_bets" VALUES(7,5,1,4000,-4000,103000);
INSERT INTO "blackjack_bets" VALUES(7,6,1,4000,-6000,97000);
INSERT INTO "blackjack_bets" VALUES(7,7,1,4000,6000,103000);
INSERT INTO "blackjack_bets" VALUES(7,8,1,1000,-1000,102000);
INSERT INTO "blackjack_bets" VALUES(7,9,1,4000,-2000,100000);
INSERT INTO "blackjack_bets" VALUES(7,10,1,0,0,100000);
INSERT INTO "blackjack_bets" VALUES(7,11,1,0,0,100000);
INSERT INTO "blackjack_bets" VALUES(7,12,1,4000,4000,104000);
INSERT INTO "blackjack_bets" VALUES(7,13,1,1000,1000,105000);
INSERT INTO "blackjack_bets" VALUES(7,14,1,4000,6000,111000);
INSERT INTO "blackjack_bets" VALUES(7,15,1,0,0,111000);
INSERT INTO "blackjack_bets" VALUES(7,16,1,1000,-500,110500);
INSERT INTO "blackjack_bets" VALUES(7,17,1,1000,-1000,109500);
INSERT INTO "blackjack_bets" VALUES(7,18,1,0,0,109500);
INSERT INTO "blackjack_bets" VALUES(7,19,1,1000,2000,111500);
INSERT INTO "blackjack_bets" VALUES(7,20,1,4000,-4000,107500);
INSERT INTO "blackjack_bets" VALUES(7,21,1,4000,-4000,103500);
INSERT INTO "blackjack_bets" VALUES(7,22,1,4000,4000,107500);
INSERT INTO "blackjack_bets" VALUES(7,23,1,4000,8000,115500);
INSERT INTO "blackjack_bets" VALUES(7,24,1,1000,-1000,114500);
INSERT INTO "blackjack_bets" VALUES(7,25,1,4000,4000,118500);
INSERT INTO "blackjack_bets" VALUES(7,26,1,4000,-4000,114500);
INSERT INTO "blackjack_bets" VALUES(7,27,1,0,0,114500);
INSERT INTO "blackjack_bets" VALUES(7,28,1,0,0,114500);
INSERT INTO "blackjack_bets" VALUES(7,29,1,0,0,114500);
INSERT INTO "blackjack_bets" VALUES(7,30,1,0,0,114500);
INSERT INTO "blackjack_bets" VALUES(8,1,1,1000,1000,101000);
INSERT INTO "blackjack_bets" VALUES(8,2,1,1000,-1000,100000);
INSERT INTO "blackjack_bets" VALUES(8,3,1,1000,-1000,99000);
INSERT INTO "blackjack_bets" VALUES(8,4,1,1000,-1000,98000);
INSERT INTO "blackjack_bets" VALUES(9,1,1,1000,-1000,99000);
INSERT INTO "blackjack_bets" VALUES(9,2,1,1000,-1000,98000);
INSERT INTO "blackjack_bets" VALUES(9,3,1,0,0,98000);
INSERT INTO "blackjack_bets" VALUES(9,4,1,4000,0,98000);
INSERT INTO "blackjack_bets" VALUES(9,5,1,4000,-4000,94000);
INSERT INTO "blackjack_bets" VALUES(9,6,1,0,0,94000);
INSERT INTO "blackjack_bets" VALUES(9,7,1,0,0,94000);
INSERT INTO "blackjack_bets" VALUES(9,8,1,0,0,94000);
INSERT INTO "blackjack_bets" VALUES(9,9,1,1000,1000,95000);
INSERT INTO "blackjack_bets" VALUES(9,10,1,0,0,95000);
INSERT INTO "blackjack_bets" VALUES(9,11,1,1000,0,95000);
INSERT INTO "blackjack_bets" VALUES(9,12,1,1000,-1000,94000);
INSERT INTO "blackjack_bets" VALUES(13,1,1,0,0,90000);
INSERT INTO "blackjack_bets" VALUES(13,2,1,0,0,90000);
INSERT INTO "blackjack_bets" VALUES(13,3,1,0,0,90000);
INSERT INTO "blackjack_bets" VALUES(13,4,1,0,0,90000);
INSERT INTO "blackjack_bets" VALUES(13,5,1,0,0,90000);
INSERT INTO "blackjack_bets" VALUES(13,6,1,0,0,90000);
INSERT INTO "blackjack_bets" VALUES(13,7,1,500,-500,89500);
INSERT INTO "blackjack_bets" VALUES(13,8,1,500,500,90000);
INSERT INTO "blackjack_bets" VALUES(13,9,1,0,0,90000);
INSERT INTO "blackjack_bets" VALUES(13,10,1,0,0,90000);
INSERT INTO "blackjack_bets" VALUES(13,11,1,0,0,90000);
INSERT INTO "blackjack_bets" VALUES(13,12,1,0,0,90000);
CREATE TABLE blackjack_counts (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	count INTEGER NOT NULL, 
	tenths_won INTEGER NOT NULL, 
	CONSTRAINT pk_blackjack_counts PRIMARY KEY (run_id, round_no, seat), 
	CONSTRAINT fk_blackjack_counts_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "blackjack_counts" VALUES(7,1,1,0,-10);
INSERT INTO "blackjack_counts" VALUES(7,2,1,4,-10);
INSERT INTO "blackjack_counts" VALUES(7,3,1,8,10);
INSERT INTO "blackjack_counts" VALUES(7,4,1,11,20);
INSERT INTO "blackjack_counts" VALUES(7,5,1,38,-10);
INSERT INTO "blackjack_counts" VALUES(7,6,1,40,-15);
INSERT INTO "blackjack_counts" VALUES(7,7,1,55,15);
INSERT INTO "blackjack_counts" VALUES(7,8,1,0,-10);
INSERT INTO "blackjack_counts" VALUES(7,9,1,2,-5);
INSERT INTO "blackjack_counts" VALUES(7,10,1,-3,10);
INSERT INTO "blackjack_counts" VALUES(7,11,1,-2,10);
INSERT INTO "blackjack_counts" VALUES(7,12,1,5,10);
INSERT INTO "blackjack_counts" VALUES(7,13,1,0,10);
INSERT INTO "blackjack_counts" VALUES(7,14,1,2,15);
INSERT INTO "blackjack_counts" VALUES(7,15,1,-7,-10);
INSERT INTO "blackjack_counts" VALUES(7,16,1,0,-5);
INSERT INTO "blackjack_counts" VALUES(7,17,1,0,-10);
INSERT INTO "blackjack_counts" VALUES(7,18,1,-3,20);
INSERT INTO "blackjack_counts" VALUES(7,19,1,1,20);
INSERT INTO "blackjack_counts" VALUES(7,20,1,10,-10);
INSERT INTO "blackjack_counts" VALUES(7,21,1,6,-10);
INSERT INTO "blackjack_counts" VALUES(7,22,1,16,10);
INSERT INTO "blackjack_counts" VALUES(7,23,1,11,20);
INSERT INTO "blackjack_counts" VALUES(7,24,1,0,-10);
INSERT INTO "blackjack_counts" VALUES(7,25,1,2,10);
INSERT INTO "blackjack_counts" VALUES(7,26,1,2,-10);
INSERT INTO "blackjack_counts" VALUES(7,27,1,-3,10);
INSERT INTO "blackjack_counts" VALUES(7,28,1,-4,0);
INSERT INTO "blackjack_counts" VALUES(7,29,1,-3,-10);
INSERT INTO "blackjack_counts" VALUES(7,30,1,-8,0);
INSERT INTO "blackjack_counts" VALUES(9,1,1,0,-10);
INSERT INTO "blackjack_counts" VALUES(9,2,1,1,-10);
INSERT INTO "blackjack_counts" VALUES(9,3,1,-2,20);
INSERT INTO "blackjack_counts" VALUES(9,4,1,3,0);
INSERT INTO "blackjack_counts" VALUES(9,5,1,3,-10);
INSERT INTO "blackjack_counts" VALUES(9,6,1,-3,-5);
INSERT INTO "blackjack_counts" VALUES(9,7,1,-3,-10);
INSERT INTO "blackjack_counts" VALUES(9,8,1,-4,10);
INSERT INTO "blackjack_counts" VALUES(9,9,1,0,10);
INSERT INTO "blackjack_counts" VALUES(9,10,1,-3,-10);
INSERT INTO "blackjack_counts" VALUES(9,11,1,0,0);
INSERT INTO "blackjack_counts" VALUES(9,12,1,0,-10);
INSERT INTO "blackjack_counts" VALUES(13,1,1,0,10);
INSERT INTO "blackjack_counts" VALUES(13,2,1,-1,-10);
INSERT INTO "blackjack_counts" VALUES(13,3,1,-1,-10);
INSERT INTO "blackjack_counts" VALUES(13,4,1,-1,10);
INSERT INTO "blackjack_counts" VALUES(13,5,1,0,-10);
INSERT INTO "blackjack_counts" VALUES(13,6,1,0,-10);
INSERT INTO "blackjack_counts" VALUES(13,7,1,2,-10);
INSERT INTO "blackjack_counts" VALUES(13,8,1,2,10);
INSERT INTO "blackjack_counts" VALUES(13,9,1,0,-20);
INSERT INTO "blackjack_counts" VALUES(13,10,1,0,10);
INSERT INTO "blackjack_counts" VALUES(13,11,1,-1,10);
INSERT INTO "blackjack_counts" VALUES(13,12,1,-1,-20);
CREATE TABLE blackjack_insurance (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	stake_cents INTEGER NOT NULL, 
	net_cents INTEGER NOT NULL, 
	CONSTRAINT pk_blackjack_insurance PRIMARY KEY (run_id, round_no, seat), 
	CONSTRAINT fk_blackjack_insurance_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "blackjack_insurance" VALUES(7,6,1,2000,-2000);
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
INSERT INTO "blackjack_moves" VALUES(3,2,1,1,1,3,14,1000,1000,'double');
INSERT INTO "blackjack_moves" VALUES(3,4,1,1,1,3,14,1000,1000,'double');
INSERT INTO "blackjack_moves" VALUES(7,4,1,1,1,3,12,8000,8000,'double');
INSERT INTO "blackjack_moves" VALUES(7,6,1,1,1,3,18,4000,-4000,'hit stand');
INSERT INTO "blackjack_moves" VALUES(7,9,1,1,1,2,15,4000,-2000,'surrender');
INSERT INTO "blackjack_moves" VALUES(7,16,1,1,1,2,16,1000,-500,'surrender');
INSERT INTO "blackjack_moves" VALUES(7,18,1,1,1,3,17,0,0,'double');
INSERT INTO "blackjack_moves" VALUES(7,19,1,1,1,3,21,2000,2000,'double');
INSERT INTO "blackjack_moves" VALUES(7,23,1,1,1,3,18,8000,8000,'double');
INSERT INTO "blackjack_moves" VALUES(9,3,1,1,1,3,19,0,0,'double');
INSERT INTO "blackjack_moves" VALUES(9,6,1,1,1,2,16,0,0,'surrender');
INSERT INTO "blackjack_moves" VALUES(13,9,1,1,1,3,14,0,0,'double');
INSERT INTO "blackjack_moves" VALUES(13,12,1,1,1,3,12,0,0,'double');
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
INSERT INTO "blackjack_shoes" VALUES(3,1,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,2,47,2,2,NULL);
INSERT INTO "blackjack_shoes" VALUES(3,3,41,4,5,NULL);
INSERT INTO "blackjack_shoes" VALUES(3,4,35,5,7,NULL);
INSERT INTO "blackjack_shoes" VALUES(3,5,27,12,23,NULL);
INSERT INTO "blackjack_shoes" VALUES(3,6,22,10,23,NULL);
INSERT INTO "blackjack_shoes" VALUES(3,7,17,10,30,NULL);
INSERT INTO "blackjack_shoes" VALUES(3,8,13,9,36,NULL);
INSERT INTO "blackjack_shoes" VALUES(3,9,8,8,52,NULL);
INSERT INTO "blackjack_shoes" VALUES(3,10,4,4,52,NULL);
INSERT INTO "blackjack_shoes" VALUES(3,11,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(3,12,47,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,1,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(7,2,47,2,2,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,3,41,4,5,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,4,35,5,7,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,5,27,12,23,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,6,22,10,23,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,7,17,10,30,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,8,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(7,9,47,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,10,43,-2,-3,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,11,37,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,12,31,1,1,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,13,26,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,14,19,1,2,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,15,15,-1,-4,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,16,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(7,17,48,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,18,43,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,19,37,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,20,31,2,3,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,21,26,1,2,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,22,19,4,10,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,23,14,2,7,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,24,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(7,25,47,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,26,41,1,1,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,27,36,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,28,31,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,29,25,1,2,NULL);
INSERT INTO "blackjack_shoes" VALUES(7,30,20,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,1,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(9,2,44,1,1,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,3,39,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,4,32,2,3,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,5,27,2,3,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,6,23,-1,-3,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,7,19,-1,-3,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,8,14,-1,-4,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,9,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(9,10,47,-2,-3,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,11,41,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(9,12,36,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,1,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(13,2,47,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,3,42,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,4,38,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,5,32,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,6,27,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,7,21,2,4,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,8,15,2,6,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,9,52,0,0,0);
INSERT INTO "blackjack_shoes" VALUES(13,10,47,0,0,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,11,42,-1,-2,NULL);
INSERT INTO "blackjack_shoes" VALUES(13,12,36,-1,-2,NULL);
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
INSERT INTO "cards" VALUES(4,1,'clubs','3',3,3);
INSERT INTO "cards" VALUES(4,2,'diamonds','3',3,3);
INSERT INTO "cards" VALUES(4,3,'hearts','3',3,3);
INSERT INTO "cards" VALUES(4,4,'spades','3',3,3);
INSERT INTO "cards" VALUES(4,5,'clubs','4',4,4);
INSERT INTO "cards" VALUES(4,6,'diamonds','4',4,4);
INSERT INTO "cards" VALUES(4,7,'hearts','4',4,4);
INSERT INTO "cards" VALUES(4,8,'spades','4',4,4);
INSERT INTO "cards" VALUES(4,9,'clubs','5',5,5);
INSERT INTO "cards" VALUES(4,10,'diamonds','5',5,5);
INSERT INTO "cards" VALUES(4,11,'hearts','5',5,5);
INSERT INTO "cards" VALUES(4,12,'spades','5',5,5);
INSERT INTO "cards" VALUES(4,13,'clubs','6',6,6);
INSERT INTO "cards" VALUES(4,14,'diamonds','6',6,6);
INSERT INTO "cards" VALUES(4,15,'hearts','6',6,6);
INSERT INTO "cards" VALUES(4,16,'spades','6',6,6);
INSERT INTO "cards" VALUES(4,17,'clubs','7',7,7);
INSERT INTO "cards" VALUES(4,18,'diamonds','7',7,7);
INSERT INTO "cards" VALUES(4,19,'hearts','7',7,7);
INSERT INTO "cards" VALUES(4,20,'spades','7',7,7);
INSERT INTO "cards" VALUES(4,21,'clubs','8',8,8);
INSERT INTO "cards" VALUES(4,22,'diamonds','8',8,8);
INSERT INTO "cards" VALUES(4,23,'hearts','8',8,8);
INSERT INTO "cards" VALUES(4,24,'spades','8',8,8);
INSERT INTO "cards" VALUES(4,25,'clubs','9',9,9);
INSERT INTO "cards" VALUES(4,26,'diamonds','9',9,9);
INSERT INTO "cards" VALUES(4,27,'hearts','9',9,9);
INSERT INTO "cards" VALUES(4,28,'spades','9',9,9);
INSERT INTO "cards" VALUES(4,29,'clubs','T',10,10);
INSERT INTO "cards" VALUES(4,30,'diamonds','T',10,10);
INSERT INTO "cards" VALUES(4,31,'hearts','T',10,10);
INSERT INTO "cards" VALUES(4,32,'spades','T',10,10);
INSERT INTO "cards" VALUES(4,33,'clubs','J',11,11);
INSERT INTO "cards" VALUES(4,34,'diamonds','J',11,11);
INSERT INTO "cards" VALUES(4,35,'hearts','J',11,11);
INSERT INTO "cards" VALUES(4,36,'spades','J',11,11);
INSERT INTO "cards" VALUES(4,37,'clubs','Q',12,12);
INSERT INTO "cards" VALUES(4,38,'diamonds','Q',12,12);
INSERT INTO "cards" VALUES(4,39,'hearts','Q',12,12);
INSERT INTO "cards" VALUES(4,40,'spades','Q',12,12);
INSERT INTO "cards" VALUES(4,41,'clubs','K',13,13);
INSERT INTO "cards" VALUES(4,42,'diamonds','K',13,13);
INSERT INTO "cards" VALUES(4,43,'hearts','K',13,13);
INSERT INTO "cards" VALUES(4,44,'spades','K',13,13);
INSERT INTO "cards" VALUES(4,45,'clubs','A',14,14);
INSERT INTO "cards" VALUES(4,46,'diamonds','A',14,14);
INSERT INTO "cards" VALUES(4,47,'hearts','A',14,14);
INSERT INTO "cards" VALUES(4,48,'spades','A',14,14);
INSERT INTO "cards" VALUES(4,49,'clubs','2',15,15);
INSERT INTO "cards" VALUES(4,50,'diamonds','2',15,15);
INSERT INTO "cards" VALUES(4,51,'hearts','2',15,15);
INSERT INTO "cards" VALUES(4,52,'spades','2',15,15);
INSERT INTO "cards" VALUES(4,53,'joker','B',16,16);
INSERT INTO "cards" VALUES(4,54,'joker','R',17,17);
INSERT INTO "cards" VALUES(5,1,'spades','J♠',1,1);
INSERT INTO "cards" VALUES(5,2,'spades','Q♠',2,2);
INSERT INTO "cards" VALUES(5,3,'spades','K♠',3,3);
INSERT INTO "cards" VALUES(6,1,'number','6',6,6);
INSERT INTO "cards" VALUES(6,2,'number','14',14,14);
INSERT INTO "cards" VALUES(6,3,'number','10',10,10);
INSERT INTO "cards" VALUES(6,4,'number','8',8,8);
INSERT INTO "cards" VALUES(6,5,'number','12',12,12);
INSERT INTO "cards" VALUES(6,6,'number','6',6,6);
INSERT INTO "cards" VALUES(6,7,'symbol','@',1,5);
INSERT INTO "cards" VALUES(6,8,'number','12',12,12);
INSERT INTO "cards" VALUES(6,9,'number','2',2,2);
INSERT INTO "cards" VALUES(6,10,'word','daisy',8,8);
INSERT INTO "cards" VALUES(6,11,'word','bramble',10,10);
INSERT INTO "cards" VALUES(6,12,'word','anchor',9,9);
INSERT INTO "cards" VALUES(6,13,'word','badger',9,9);
INSERT INTO "cards" VALUES(6,14,'word','saffron',10,10);
INSERT INTO "cards" VALUES(6,15,'number','6',6,6);
INSERT INTO "cards" VALUES(6,16,'number','14',14,14);
INSERT INTO "cards" VALUES(6,17,'symbol','^',4,5);
INSERT INTO "cards" VALUES(6,18,'symbol','!',6,7);
INSERT INTO "cards" VALUES(6,19,'symbol','@',1,6);
INSERT INTO "cards" VALUES(6,20,'symbol','~',3,4);
INSERT INTO "cards" VALUES(7,1,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(7,2,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(7,3,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(7,4,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(7,5,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(7,6,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(7,7,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(7,8,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(7,9,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(7,10,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(7,11,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(7,12,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(7,13,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(7,14,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(7,15,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(7,16,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(7,17,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(7,18,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(7,19,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(7,20,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(7,21,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(7,22,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(7,23,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(7,24,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(7,25,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(7,26,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(7,27,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(7,28,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(7,29,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(7,30,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(7,31,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(7,32,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(7,33,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(7,34,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(7,35,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(7,36,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(7,37,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(7,38,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(7,39,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(7,40,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(7,41,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(7,42,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(7,43,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(7,44,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(7,45,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(7,46,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(7,47,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(7,48,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(7,49,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(7,50,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(7,51,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(7,52,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(7,53,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(7,54,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(7,55,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(7,56,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(7,57,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(7,58,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(7,59,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(7,60,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(7,61,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(7,62,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(7,63,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(7,64,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(7,65,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(7,66,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(7,67,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(7,68,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(7,69,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(7,70,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(7,71,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(7,72,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(7,73,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(7,74,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(7,75,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(7,76,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(7,77,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(7,78,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(7,79,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(7,80,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(7,81,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(7,82,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(7,83,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(7,84,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(7,85,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(7,86,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(7,87,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(7,88,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(7,89,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(7,90,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(7,91,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(7,92,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(7,93,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(7,94,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(7,95,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(7,96,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(7,97,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(7,98,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(7,99,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(7,100,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(7,101,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(7,102,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(7,103,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(7,104,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(8,1,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(8,2,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(8,3,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(8,4,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(8,5,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(8,6,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(8,7,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(8,8,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(8,9,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(8,10,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(8,11,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(8,12,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(8,13,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(8,14,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(8,15,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(8,16,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(8,17,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(8,18,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(8,19,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(8,20,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(8,21,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(8,22,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(8,23,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(8,24,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(8,25,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(8,26,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(8,27,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(8,28,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(8,29,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(8,30,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(8,31,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(8,32,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(8,33,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(8,34,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(8,35,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(8,36,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(8,37,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(8,38,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(8,39,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(8,40,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(8,41,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(8,42,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(8,43,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(8,44,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(8,45,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(8,46,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(8,47,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(8,48,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(8,49,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(8,50,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(8,51,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(8,52,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(8,53,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(8,54,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(8,55,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(8,56,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(8,57,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(8,58,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(8,59,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(8,60,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(8,61,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(8,62,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(8,63,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(8,64,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(8,65,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(8,66,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(8,67,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(8,68,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(8,69,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(8,70,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(8,71,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(8,72,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(8,73,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(8,74,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(8,75,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(8,76,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(8,77,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(8,78,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(8,79,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(8,80,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(8,81,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(8,82,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(8,83,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(8,84,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(8,85,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(8,86,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(8,87,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(8,88,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(8,89,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(8,90,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(8,91,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(8,92,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(8,93,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(8,94,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(8,95,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(8,96,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(8,97,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(8,98,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(8,99,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(8,100,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(8,101,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(8,102,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(8,103,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(8,104,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(8,105,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(8,106,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(8,107,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(8,108,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(8,109,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(8,110,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(8,111,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(8,112,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(8,113,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(8,114,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(8,115,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(8,116,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(8,117,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(8,118,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(8,119,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(8,120,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(8,121,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(8,122,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(8,123,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(8,124,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(8,125,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(8,126,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(8,127,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(8,128,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(8,129,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(8,130,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(8,131,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(8,132,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(8,133,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(8,134,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(8,135,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(8,136,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(8,137,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(8,138,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(8,139,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(8,140,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(8,141,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(8,142,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(8,143,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(8,144,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(8,145,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(8,146,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(8,147,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(8,148,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(8,149,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(8,150,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(8,151,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(8,152,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(8,153,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(8,154,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(8,155,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(8,156,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(8,157,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(8,158,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(8,159,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(8,160,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(8,161,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(8,162,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(8,163,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(8,164,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(8,165,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(8,166,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(8,167,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(8,168,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(8,169,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(8,170,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(8,171,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(8,172,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(8,173,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(8,174,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(8,175,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(8,176,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(8,177,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(8,178,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(8,179,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(8,180,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(8,181,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(8,182,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(8,183,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(8,184,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(8,185,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(8,186,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(8,187,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(8,188,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(8,189,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(8,190,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(8,191,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(8,192,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(8,193,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(8,194,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(8,195,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(8,196,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(8,197,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(8,198,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(8,199,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(8,200,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(8,201,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(8,202,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(8,203,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(8,204,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(8,205,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(8,206,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(8,207,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(8,208,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(8,209,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(8,210,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(8,211,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(8,212,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(8,213,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(8,214,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(8,215,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(8,216,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(8,217,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(8,218,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(8,219,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(8,220,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(8,221,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(8,222,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(8,223,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(8,224,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(8,225,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(8,226,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(8,227,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(8,228,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(8,229,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(8,230,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(8,231,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(8,232,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(8,233,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(8,234,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(8,235,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(8,236,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(8,237,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(8,238,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(8,239,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(8,240,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(8,241,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(8,242,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(8,243,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(8,244,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(8,245,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(8,246,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(8,247,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(8,248,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(8,249,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(8,250,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(8,251,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(8,252,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(8,253,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(8,254,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(8,255,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(8,256,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(8,257,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(8,258,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(8,259,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(8,260,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(8,261,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(8,262,'clubs','3♣',3,3);
INSERT INTO "cards" VALUES(8,263,'clubs','4♣',4,4);
INSERT INTO "cards" VALUES(8,264,'clubs','5♣',5,5);
INSERT INTO "cards" VALUES(8,265,'clubs','6♣',6,6);
INSERT INTO "cards" VALUES(8,266,'clubs','7♣',7,7);
INSERT INTO "cards" VALUES(8,267,'clubs','8♣',8,8);
INSERT INTO "cards" VALUES(8,268,'clubs','9♣',9,9);
INSERT INTO "cards" VALUES(8,269,'clubs','10♣',10,10);
INSERT INTO "cards" VALUES(8,270,'clubs','J♣',10,10);
INSERT INTO "cards" VALUES(8,271,'clubs','Q♣',10,10);
INSERT INTO "cards" VALUES(8,272,'clubs','K♣',10,10);
INSERT INTO "cards" VALUES(8,273,'clubs','A♣',1,11);
INSERT INTO "cards" VALUES(8,274,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(8,275,'diamonds','3♦',3,3);
INSERT INTO "cards" VALUES(8,276,'diamonds','4♦',4,4);
INSERT INTO "cards" VALUES(8,277,'diamonds','5♦',5,5);
INSERT INTO "cards" VALUES(8,278,'diamonds','6♦',6,6);
INSERT INTO "cards" VALUES(8,279,'diamonds','7♦',7,7);
INSERT INTO "cards" VALUES(8,280,'diamonds','8♦',8,8);
INSERT INTO "cards" VALUES(8,281,'diamonds','9♦',9,9);
INSERT INTO "cards" VALUES(8,282,'diamonds','10♦',10,10);
INSERT INTO "cards" VALUES(8,283,'diamonds','J♦',10,10);
INSERT INTO "cards" VALUES(8,284,'diamonds','Q♦',10,10);
INSERT INTO "cards" VALUES(8,285,'diamonds','K♦',10,10);
INSERT INTO "cards" VALUES(8,286,'diamonds','A♦',1,11);
INSERT INTO "cards" VALUES(8,287,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(8,288,'hearts','3♥',3,3);
INSERT INTO "cards" VALUES(8,289,'hearts','4♥',4,4);
INSERT INTO "cards" VALUES(8,290,'hearts','5♥',5,5);
INSERT INTO "cards" VALUES(8,291,'hearts','6♥',6,6);
INSERT INTO "cards" VALUES(8,292,'hearts','7♥',7,7);
INSERT INTO "cards" VALUES(8,293,'hearts','8♥',8,8);
INSERT INTO "cards" VALUES(8,294,'hearts','9♥',9,9);
INSERT INTO "cards" VALUES(8,295,'hearts','10♥',10,10);
INSERT INTO "cards" VALUES(8,296,'hearts','J♥',10,10);
INSERT INTO "cards" VALUES(8,297,'hearts','Q♥',10,10);
INSERT INTO "cards" VALUES(8,298,'hearts','K♥',10,10);
INSERT INTO "cards" VALUES(8,299,'hearts','A♥',1,11);
INSERT INTO "cards" VALUES(8,300,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(8,301,'spades','3♠',3,3);
INSERT INTO "cards" VALUES(8,302,'spades','4♠',4,4);
INSERT INTO "cards" VALUES(8,303,'spades','5♠',5,5);
INSERT INTO "cards" VALUES(8,304,'spades','6♠',6,6);
INSERT INTO "cards" VALUES(8,305,'spades','7♠',7,7);
INSERT INTO "cards" VALUES(8,306,'spades','8♠',8,8);
INSERT INTO "cards" VALUES(8,307,'spades','9♠',9,9);
INSERT INTO "cards" VALUES(8,308,'spades','10♠',10,10);
INSERT INTO "cards" VALUES(8,309,'spades','J♠',10,10);
INSERT INTO "cards" VALUES(8,310,'spades','Q♠',10,10);
INSERT INTO "cards" VALUES(8,311,'spades','K♠',10,10);
INSERT INTO "cards" VALUES(8,312,'spades','A♠',1,11);
INSERT INTO "cards" VALUES(9,1,'clubs','2♣',2,2);
INSERT INTO "cards" VALUES(9,2,'diamonds','2♦',2,2);
INSERT INTO "cards" VALUES(9,3,'hearts','2♥',2,2);
INSERT INTO "cards" VALUES(9,4,'spades','2♠',2,2);
INSERT INTO "cards" VALUES(10,1,'number','15',15,15);
INSERT INTO "cards" VALUES(10,2,'word','yes',5,5);
INSERT INTO "cards" VALUES(10,3,'number','12',12,12);
INSERT INTO "cards" VALUES(10,4,'number','9',9,9);
INSERT INTO "cards" VALUES(11,1,'clubs','K♣',13,13);
INSERT INTO "cards" VALUES(11,2,'clubs','A♣',14,14);
INSERT INTO "cards" VALUES(11,3,'diamonds','K♦',13,13);
INSERT INTO "cards" VALUES(11,4,'diamonds','A♦',14,14);
INSERT INTO "cards" VALUES(11,5,'hearts','K♥',13,13);
INSERT INTO "cards" VALUES(11,6,'hearts','A♥',14,14);
INSERT INTO "cards" VALUES(11,7,'spades','K♠',13,13);
INSERT INTO "cards" VALUES(11,8,'spades','A♠',14,14);
INSERT INTO "cards" VALUES(13,1,'character','1m',1,1);
INSERT INTO "cards" VALUES(13,2,'character','2m',2,2);
INSERT INTO "cards" VALUES(13,3,'character','3m',3,3);
INSERT INTO "cards" VALUES(13,4,'character','4m',4,4);
INSERT INTO "cards" VALUES(13,5,'character','5m',5,5);
INSERT INTO "cards" VALUES(13,6,'character','6m',6,6);
INSERT INTO "cards" VALUES(13,7,'character','7m',7,7);
INSERT INTO "cards" VALUES(13,8,'character','8m',8,8);
INSERT INTO "cards" VALUES(13,9,'character','9m',9,9);
INSERT INTO "cards" VALUES(13,10,'character','1m',1,1);
INSERT INTO "cards" VALUES(13,11,'character','2m',2,2);
INSERT INTO "cards" VALUES(13,12,'character','3m',3,3);
INSERT INTO "cards" VALUES(13,13,'character','4m',4,4);
INSERT INTO "cards" VALUES(13,14,'character','5m',5,5);
INSERT INTO "cards" VALUES(13,15,'character','6m',6,6);
INSERT INTO "cards" VALUES(13,16,'character','7m',7,7);
INSERT INTO "cards" VALUES(13,17,'character','8m',8,8);
INSERT INTO "cards" VALUES(13,18,'character','9m',9,9);
INSERT INTO "cards" VALUES(13,19,'character','1m',1,1);
INSERT INTO "cards" VALUES(13,20,'character','2m',2,2);
INSERT INTO "cards" VALUES(13,21,'character','3m',3,3);
INSERT INTO "cards" VALUES(13,22,'character','4m',4,4);
INSERT INTO "cards" VALUES(13,23,'character','5m',5,5);
INSERT INTO "cards" VALUES(13,24,'character','6m',6,6);
INSERT INTO "cards" VALUES(13,25,'character','7m',7,7);
INSERT INTO "cards" VALUES(13,26,'character','8m',8,8);
INSERT INTO "cards" VALUES(13,27,'character','9m',9,9);
INSERT INTO "cards" VALUES(13,28,'character','1m',1,1);
INSERT INTO "cards" VALUES(13,29,'character','2m',2,2);
INSERT INTO "cards" VALUES(13,30,'character','3m',3,3);
INSERT INTO "cards" VALUES(13,31,'character','4m',4,4);
INSERT INTO "cards" VALUES(13,32,'character','5m',5,5);
INSERT INTO "cards" VALUES(13,33,'character','6m',6,6);
INSERT INTO "cards" VALUES(13,34,'character','7m',7,7);
INSERT INTO "cards" VALUES(13,35,'character','8m',8,8);
INSERT INTO "cards" VALUES(13,36,'character','9m',9,9);
INSERT INTO "cards" VALUES(13,37,'dot','1p',17,17);
INSERT INTO "cards" VALUES(13,38,'dot','2p',18,18);
INSERT INTO "cards" VALUES(13,39,'dot','3p',19,19);
INSERT INTO "cards" VALUES(13,40,'dot','4p',20,20);
INSERT INTO "cards" VALUES(13,41,'dot','5p',21,21);
INSERT INTO "cards" VALUES(13,42,'dot','6p',22,22);
INSERT INTO "cards" VALUES(13,43,'dot','7p',23,23);
INSERT INTO "cards" VALUES(13,44,'dot','8p',24,24);
INSERT INTO "cards" VALUES(13,45,'dot','9p',25,25);
INSERT INTO "cards" VALUES(13,46,'dot','1p',17,17);
INSERT INTO "cards" VALUES(13,47,'dot','2p',18,18);
INSERT INTO "cards" VALUES(13,48,'dot','3p',19,19);
INSERT INTO "cards" VALUES(13,49,'dot','4p',20,20);
INSERT INTO "cards" VALUES(13,50,'dot','5p',21,21);
INSERT INTO "cards" VALUES(13,51,'dot','6p',22,22);
INSERT INTO "cards" VALUES(13,52,'dot','7p',23,23);
INSERT INTO "cards" VALUES(13,53,'dot','8p',24,24);
INSERT INTO "cards" VALUES(13,54,'dot','9p',25,25);
INSERT INTO "cards" VALUES(13,55,'dot','1p',17,17);
INSERT INTO "cards" VALUES(13,56,'dot','2p',18,18);
INSERT INTO "cards" VALUES(13,57,'dot','3p',19,19);
INSERT INTO "cards" VALUES(13,58,'dot','4p',20,20);
INSERT INTO "cards" VALUES(13,59,'dot','5p',21,21);
INSERT INTO "cards" VALUES(13,60,'dot','6p',22,22);
INSERT INTO "cards" VALUES(13,61,'dot','7p',23,23);
INSERT INTO "cards" VALUES(13,62,'dot','8p',24,24);
INSERT INTO "cards" VALUES(13,63,'dot','9p',25,25);
INSERT INTO "cards" VALUES(13,64,'dot','1p',17,17);
INSERT INTO "cards" VALUES(13,65,'dot','2p',18,18);
INSERT INTO "cards" VALUES(13,66,'dot','3p',19,19);
INSERT INTO "cards" VALUES(13,67,'dot','4p',20,20);
INSERT INTO "cards" VALUES(13,68,'dot','5p',21,21);
INSERT INTO "cards" VALUES(13,69,'dot','6p',22,22);
INSERT INTO "cards" VALUES(13,70,'dot','7p',23,23);
INSERT INTO "cards" VALUES(13,71,'dot','8p',24,24);
INSERT INTO "cards" VALUES(13,72,'dot','9p',25,25);
INSERT INTO "cards" VALUES(13,73,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(13,74,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(13,75,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(13,76,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(13,77,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(13,78,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(13,79,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(13,80,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(13,81,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(13,82,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(13,83,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(13,84,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(13,85,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(13,86,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(13,87,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(13,88,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(13,89,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(13,90,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(13,91,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(13,92,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(13,93,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(13,94,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(13,95,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(13,96,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(13,97,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(13,98,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(13,99,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(13,100,'bamboo','1s',33,33);
INSERT INTO "cards" VALUES(13,101,'bamboo','2s',34,34);
INSERT INTO "cards" VALUES(13,102,'bamboo','3s',35,35);
INSERT INTO "cards" VALUES(13,103,'bamboo','4s',36,36);
INSERT INTO "cards" VALUES(13,104,'bamboo','5s',37,37);
INSERT INTO "cards" VALUES(13,105,'bamboo','6s',38,38);
INSERT INTO "cards" VALUES(13,106,'bamboo','7s',39,39);
INSERT INTO "cards" VALUES(13,107,'bamboo','8s',40,40);
INSERT INTO "cards" VALUES(13,108,'bamboo','9s',41,41);
INSERT INTO "cards" VALUES(13,109,'wind','1z',49,49);
INSERT INTO "cards" VALUES(13,110,'wind','2z',50,50);
INSERT INTO "cards" VALUES(13,111,'wind','3z',51,51);
INSERT INTO "cards" VALUES(13,112,'wind','4z',52,52);
INSERT INTO "cards" VALUES(13,113,'wind','1z',49,49);
INSERT INTO "cards" VALUES(13,114,'wind','2z',50,50);
INSERT INTO "cards" VALUES(13,115,'wind','3z',51,51);
INSERT INTO "cards" VALUES(13,116,'wind','4z',52,52);
INSERT INTO "cards" VALUES(13,117,'wind','1z',49,49);
INSERT INTO "cards" VALUES(13,118,'wind','2z',50,50);
INSERT INTO "cards" VALUES(13,119,'wind','3z',51,51);
INSERT INTO "cards" VALUES(13,120,'wind','4z',52,52);
INSERT INTO "cards" VALUES(13,121,'wind','1z',49,49);
INSERT INTO "cards" VALUES(13,122,'wind','2z',50,50);
INSERT INTO "cards" VALUES(13,123,'wind','3z',51,51);
INSERT INTO "cards" VALUES(13,124,'wind','4z',52,52);
INSERT INTO "cards" VALUES(13,125,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(13,126,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(13,127,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(13,128,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(13,129,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(13,130,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(13,131,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(13,132,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(13,133,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(13,134,'dragon','5z',65,65);
INSERT INTO "cards" VALUES(13,135,'dragon','6z',66,66);
INSERT INTO "cards" VALUES(13,136,'dragon','7z',67,67);
INSERT INTO "cards" VALUES(13,137,'flower','1f',81,81);
INSERT INTO "cards" VALUES(13,138,'flower','2f',82,82);
INSERT INTO "cards" VALUES(13,139,'flower','3f',83,83);
INSERT INTO "cards" VALUES(13,140,'flower','4f',84,84);
INSERT INTO "cards" VALUES(13,141,'flower','5f',85,85);
INSERT INTO "cards" VALUES(13,142,'flower','6f',86,86);
INSERT INTO "cards" VALUES(13,143,'flower','7f',87,87);
INSERT INTO "cards" VALUES(13,144,'flower','8f',88,88);
CREATE TABLE decisions (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	decision_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	CONSTRAINT pk_decisions PRIMARY KEY (run_id, round_no, decision_no), 
	CONSTRAINT fk_decisions_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "decisions" VALUES(6,1,1,1,'check');
INSERT INTO "decisions" VALUES(6,1,2,2,'bet');
INSERT INTO "decisions" VALUES(6,1,3,1,'call');
INSERT INTO "decisions" VALUES(6,2,1,1,'check');
INSERT INTO "decisions" VALUES(6,2,2,2,'bet');
INSERT INTO "decisions" VALUES(6,2,3,1,'fold');
INSERT INTO "decisions" VALUES(10,1,1,1,'bold');
INSERT INTO "decisions" VALUES(10,1,2,2,'steady');
INSERT INTO "decisions" VALUES(10,2,1,1,'bold');
INSERT INTO "decisions" VALUES(10,2,2,2,'steady');
INSERT INTO "decisions" VALUES(10,3,1,1,'bold');
INSERT INTO "decisions" VALUES(10,3,2,2,'steady');
INSERT INTO "decisions" VALUES(11,1,1,1,'A♠');
INSERT INTO "decisions" VALUES(11,1,2,2,'K♥');
INSERT INTO "decisions" VALUES(11,1,3,3,'A♦');
INSERT INTO "decisions" VALUES(11,1,4,4,'K♣');
INSERT INTO "decisions" VALUES(11,1,5,2,'K♦');
INSERT INTO "decisions" VALUES(11,1,6,3,'A♣');
INSERT INTO "decisions" VALUES(11,1,7,4,'A♥');
INSERT INTO "decisions" VALUES(11,1,8,1,'K♠');
INSERT INTO "decisions" VALUES(11,2,1,3,'A♦');
INSERT INTO "decisions" VALUES(11,2,2,4,'K♣');
INSERT INTO "decisions" VALUES(11,2,3,1,'K♦');
INSERT INTO "decisions" VALUES(11,2,4,2,'K♥');
INSERT INTO "decisions" VALUES(11,2,5,2,'A♥');
INSERT INTO "decisions" VALUES(11,2,6,3,'A♠');
INSERT INTO "decisions" VALUES(11,2,7,4,'K♠');
INSERT INTO "decisions" VALUES(11,2,8,1,'A♣');
CREATE TABLE "decks" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	fingerprint TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT uq_decks_fingerprint UNIQUE (fingerprint), 
	CONSTRAINT ck_decks_size CHECK (size >= 0)
);
INSERT INTO "decks" VALUES(1,'855be969cfeeee6c1682fa7c52f4cf0ae7a153c86861797e1de206dadcd3aae2',12);
INSERT INTO "decks" VALUES(2,'44b757f8a39ddf92c792e54ff94a8fde33b124cbe855bd30297930f4b2bb2244',52);
INSERT INTO "decks" VALUES(3,'5f5cd68f455bd29be5980524ff221d62bd1c06120f8ddb90e73f2e82cc716482',52);
INSERT INTO "decks" VALUES(4,'42038405e6379c054f86ee166d0d2eff4fabea361b40fc166685fea31d9dec53',54);
INSERT INTO "decks" VALUES(5,'b0b0e348971b933d325f16acebec407ea518e6158b10ab09b6858c9fbd2f70f8',3);
INSERT INTO "decks" VALUES(6,'3c8a1235d6e42d75ad3572632bb14d07c7628348a5628ec9f83c511e9282c3be',20);
INSERT INTO "decks" VALUES(7,'b6c833887de8d71bf8f5a9ad91bb68e29966b83cd1cd777e548861358856084b',104);
INSERT INTO "decks" VALUES(8,'c1aa6307b94efde0d05e3bfecdd1659498f81845a0f39a0fc5867bdf9a4d00ca',312);
INSERT INTO "decks" VALUES(9,'0db60679738b1e1a694bf8c6ae9c872690e8a6cfdc26e7a793b068a61d0bb71c',4);
INSERT INTO "decks" VALUES(10,'2eb70b579904b94262482980af3c0be18d51b6b536282488a2a1c9b9540eaf87',4);
INSERT INTO "decks" VALUES(11,'69f4c21e5b369f63eb94cb851fcf15255f79eb1e3c19573b44c231662c79f99a',8);
INSERT INTO "decks" VALUES(12,'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',0);
INSERT INTO "decks" VALUES(13,'0c163a07658eb0e5376fe777c7bf369726b62ea9b7fbe5a4b51922ff32e177c6',144);
CREATE TABLE doudizhu_bids (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	bid_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	bid INTEGER NOT NULL, 
	CONSTRAINT pk_doudizhu_bids PRIMARY KEY (run_id, round_no, bid_no), 
	CONSTRAINT fk_doudizhu_bids_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "doudizhu_bids" VALUES(14,1,1,1,0);
INSERT INTO "doudizhu_bids" VALUES(14,1,2,2,0);
INSERT INTO "doudizhu_bids" VALUES(14,1,3,3,3);
INSERT INTO "doudizhu_bids" VALUES(14,2,1,2,3);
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
INSERT INTO "doudizhu_plays" VALUES(5,1,1,1,'trio-with-kicker','3666',6,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,2,2,'trio-with-kicker','3999',9,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,3,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,4,1,'trio-with-kicker','4TTT',10,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,5,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,6,3,'trio-with-kicker','3AAA',14,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,7,1,'rocket','BR',16,2);
INSERT INTO "doudizhu_plays" VALUES(5,1,8,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,9,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,10,1,'single','4',4,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,11,2,'single','5',5,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,12,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,13,1,'single','7',7,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,14,2,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,15,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,16,1,'single','9',9,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,17,2,'single','J',11,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,18,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,19,1,'single','Q',12,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,20,2,'single','K',13,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,21,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,22,1,'single','A',14,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,23,2,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,24,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,25,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,26,2,'single','4',4,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,27,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,28,1,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,29,2,'single','J',11,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,30,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,31,1,'single','Q',12,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,32,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,33,3,'single','K',13,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,34,1,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(5,1,35,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,36,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(5,1,37,1,'pair','KK',13,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,1,3,'trio-with-kicker','33AAA',14,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,2,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,3,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,4,3,'pair','44',4,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,5,1,'pair','66',6,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,6,2,'pair','77',7,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,7,3,'pair','TT',10,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,8,1,'pair','QQ',12,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,9,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,10,3,'rocket','BR',16,2);
INSERT INTO "doudizhu_plays" VALUES(14,1,11,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,12,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,13,3,'single','5',5,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,14,1,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,15,2,'single','9',9,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,16,3,'single','J',11,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,17,1,'single','Q',12,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,18,2,'single','A',14,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,19,3,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,20,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,21,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,22,3,'pair','77',7,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,23,1,'pair','88',8,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,24,2,'pair','JJ',11,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,25,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,26,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,27,2,'single','T',10,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,28,3,'single','Q',12,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,29,1,'single','K',13,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,30,2,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,31,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,32,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,33,2,'single','6',6,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,34,3,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,35,1,'single','9',9,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,36,2,'single','T',10,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,37,3,'single','K',13,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,38,1,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,39,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,40,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,1,41,1,'single','3',3,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,42,2,'single','4',4,1);
INSERT INTO "doudizhu_plays" VALUES(14,1,43,3,'single','9',9,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,1,2,'straight','TJQKA',10,5);
INSERT INTO "doudizhu_plays" VALUES(14,2,2,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,3,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,4,2,'trio-with-kicker','66999',9,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,5,3,'trio-with-kicker','55KKK',13,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,6,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,7,2,'rocket','BR',16,2);
INSERT INTO "doudizhu_plays" VALUES(14,2,8,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,9,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,10,2,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,11,3,'single','9',9,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,12,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,13,2,'single','A',14,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,14,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,15,1,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,16,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,17,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,18,1,'straight','345678',3,6);
INSERT INTO "doudizhu_plays" VALUES(14,2,19,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,20,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,21,1,'trio-with-kicker','44TTT',10,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,22,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,23,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,24,1,'single','5',5,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,25,2,'single','2',15,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,26,3,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,27,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,28,2,'single','3',3,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,29,3,'single','4',4,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,30,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,31,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,32,3,'single','3',3,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,33,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,34,2,'single','Q',12,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,35,3,'single','A',14,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,36,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,37,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,38,3,'single','6',6,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,39,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,40,2,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,41,3,'single','J',11,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,42,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,43,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,44,3,'pair','77',7,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,45,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,46,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,47,3,'single','8',8,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,48,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,49,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,50,3,'single','J',11,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,51,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,52,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,53,3,'single','Q',12,1);
INSERT INTO "doudizhu_plays" VALUES(14,2,54,1,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,55,2,'pass','',0,0);
INSERT INTO "doudizhu_plays" VALUES(14,2,56,3,'single','A',14,1);
CREATE TABLE doudizhu_scores (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	is_landlord BOOLEAN NOT NULL, 
	bid INTEGER NOT NULL, 
	is_spring BOOLEAN NOT NULL, 
	stake INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	CONSTRAINT pk_doudizhu_scores PRIMARY KEY (run_id, round_no, seat), 
	CONSTRAINT fk_doudizhu_scores_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "doudizhu_scores" VALUES(14,1,1,0,3,0,6,-6);
INSERT INTO "doudizhu_scores" VALUES(14,1,2,0,3,0,6,-6);
INSERT INTO "doudizhu_scores" VALUES(14,1,3,1,3,0,6,12);
INSERT INTO "doudizhu_scores" VALUES(14,2,1,0,3,0,6,6);
INSERT INTO "doudizhu_scores" VALUES(14,2,2,1,3,0,6,-12);
INSERT INTO "doudizhu_scores" VALUES(14,2,3,0,3,0,6,6);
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
INSERT INTO "draws" VALUES(1,1,1,2,11,12);
INSERT INTO "draws" VALUES(1,1,2,1,6,10);
INSERT INTO "draws" VALUES(1,1,2,2,12,9);
INSERT INTO "draws" VALUES(1,1,2,3,2,7);
INSERT INTO "draws" VALUES(1,2,1,1,7,6);
INSERT INTO "draws" VALUES(1,2,1,2,10,9);
INSERT INTO "draws" VALUES(1,2,1,3,3,9);
INSERT INTO "draws" VALUES(1,2,2,1,1,2);
INSERT INTO "draws" VALUES(1,2,2,2,4,10);
INSERT INTO "draws" VALUES(1,2,2,3,9,6);
INSERT INTO "draws" VALUES(1,2,2,4,5,4);
INSERT INTO "draws" VALUES(1,2,2,5,8,14);
INSERT INTO "draws" VALUES(2,1,1,1,6,10);
INSERT INTO "draws" VALUES(2,1,1,2,9,6);
INSERT INTO "draws" VALUES(2,1,1,3,10,9);
INSERT INTO "draws" VALUES(2,1,2,1,8,14);
INSERT INTO "draws" VALUES(2,1,2,2,12,9);
INSERT INTO "draws" VALUES(2,1,2,3,7,6);
INSERT INTO "draws" VALUES(2,2,1,1,4,10);
INSERT INTO "draws" VALUES(2,2,1,2,2,13);
INSERT INTO "draws" VALUES(2,2,2,1,11,12);
INSERT INTO "draws" VALUES(2,2,2,2,1,2);
INSERT INTO "draws" VALUES(2,2,2,3,5,4);
INSERT INTO "draws" VALUES(2,2,2,4,3,9);
INSERT INTO "draws" VALUES(2,3,1,1,7,6);
INSERT INTO "draws" VALUES(2,3,1,2,2,13);
INSERT INTO "draws" VALUES(2,3,1,3,1,2);
INSERT INTO "draws" VALUES(2,3,2,1,5,4);
INSERT INTO "draws" VALUES(2,3,2,2,9,6);
INSERT INTO "draws" VALUES(2,3,2,3,12,9);
INSERT INTO "draws" VALUES(2,3,2,4,11,12);
INSERT INTO "draws" VALUES(2,4,1,1,6,10);
INSERT INTO "draws" VALUES(2,4,1,2,4,10);
INSERT INTO "draws" VALUES(2,4,1,3,10,9);
INSERT INTO "draws" VALUES(2,4,2,1,8,14);
INSERT INTO "draws" VALUES(2,4,2,2,3,3);
INSERT INTO "draws" VALUES(2,4,2,3,7,6);
INSERT INTO "draws" VALUES(2,4,2,4,5,4);
INSERT INTO "draws" VALUES(2,4,2,5,2,7);
INSERT INTO "draws" VALUES(3,1,1,1,44,6);
INSERT INTO "draws" VALUES(3,1,1,2,7,8);
INSERT INTO "draws" VALUES(3,1,2,1,4,5);
INSERT INTO "draws" VALUES(3,1,2,2,30,5);
INSERT INTO "draws" VALUES(3,1,2,3,38,10);
INSERT INTO "draws" VALUES(3,2,1,1,27,2);
INSERT INTO "draws" VALUES(3,2,1,2,8,9);
INSERT INTO "draws" VALUES(3,2,1,3,28,3);
INSERT INTO "draws" VALUES(3,2,2,1,49,10);
INSERT INTO "draws" VALUES(3,2,2,2,17,5);
INSERT INTO "draws" VALUES(3,2,2,3,19,7);
INSERT INTO "draws" VALUES(3,3,1,1,20,8);
INSERT INTO "draws" VALUES(3,3,1,2,32,7);
INSERT INTO "draws" VALUES(3,3,2,1,1,2);
INSERT INTO "draws" VALUES(3,3,2,2,46,8);
INSERT INTO "draws" VALUES(3,3,2,3,15,3);
INSERT INTO "draws" VALUES(3,3,2,4,48,10);
INSERT INTO "draws" VALUES(3,4,1,1,5,6);
INSERT INTO "draws" VALUES(3,4,1,2,42,4);
INSERT INTO "draws" VALUES(3,4,1,3,3,4);
INSERT INTO "draws" VALUES(3,4,2,1,31,6);
INSERT INTO "draws" VALUES(3,4,2,2,40,2);
INSERT INTO "draws" VALUES(3,4,2,3,16,4);
INSERT INTO "draws" VALUES(3,4,2,4,14,2);
INSERT INTO "draws" VALUES(3,4,2,5,34,9);
INSERT INTO "draws" VALUES(3,5,1,1,18,6);
INSERT INTO "draws" VALUES(3,5,1,2,6,7);
INSERT INTO "draws" VALUES(3,5,1,3,11,10);
INSERT INTO "draws" VALUES(3,5,2,1,35,10);
INSERT INTO "draws" VALUES(3,5,2,2,37,10);
INSERT INTO "draws" VALUES(3,6,1,1,33,8);
INSERT INTO "draws" VALUES(3,6,1,2,45,7);
INSERT INTO "draws" VALUES(3,6,1,3,21,9);
INSERT INTO "draws" VALUES(3,6,2,1,26,11);
INSERT INTO "draws" VALUES(3,6,2,2,41,3);
INSERT INTO "draws" VALUES(3,7,1,1,52,11);
INSERT INTO "draws" VALUES(3,7,1,2,12,10);
INSERT INTO "draws" VALUES(3,7,2,1,47,9);
INSERT INTO "draws" VALUES(3,7,2,2,2,3);
INSERT INTO "draws" VALUES(3,8,1,1,51,10);
INSERT INTO "draws" VALUES(3,8,1,2,24,10);
INSERT INTO "draws" VALUES(3,8,2,1,43,5);
INSERT INTO "draws" VALUES(3,8,2,2,39,11);
INSERT INTO "draws" VALUES(3,8,2,3,29,4);
INSERT INTO "draws" VALUES(3,9,1,1,13,11);
INSERT INTO "draws" VALUES(3,9,1,2,36,10);
INSERT INTO "draws" VALUES(3,9,2,1,9,10);
INSERT INTO "draws" VALUES(3,9,2,2,50,10);
INSERT INTO "draws" VALUES(3,10,1,1,10,10);
INSERT INTO "draws" VALUES(3,10,1,2,22,10);
INSERT INTO "draws" VALUES(3,10,2,1,25,10);
INSERT INTO "draws" VALUES(3,10,2,2,23,10);
INSERT INTO "draws" VALUES(3,11,1,1,7,8);
INSERT INTO "draws" VALUES(3,11,1,2,48,10);
INSERT INTO "draws" VALUES(3,11,2,1,44,6);
INSERT INTO "draws" VALUES(3,11,2,2,45,7);
INSERT INTO "draws" VALUES(3,11,2,3,32,7);
INSERT INTO "draws" VALUES(3,12,1,1,4,5);
INSERT INTO "draws" VALUES(3,12,1,2,9,10);
INSERT INTO "draws" VALUES(3,12,1,3,46,8);
INSERT INTO "draws" VALUES(3,12,2,1,12,10);
INSERT INTO "draws" VALUES(3,12,2,2,50,10);
INSERT INTO "draws" VALUES(4,1,1,1,16,4);
INSERT INTO "draws" VALUES(4,1,2,1,36,11);
INSERT INTO "draws" VALUES(4,1,3,1,14,2);
INSERT INTO "draws" VALUES(4,1,4,1,11,12);
INSERT INTO "draws" VALUES(4,1,5,1,40,2);
INSERT INTO "draws" VALUES(4,1,6,1,28,3);
INSERT INTO "draws" VALUES(4,1,7,1,26,14);
INSERT INTO "draws" VALUES(4,1,8,1,32,7);
INSERT INTO "draws" VALUES(4,2,1,1,35,10);
INSERT INTO "draws" VALUES(4,2,2,1,1,2);
INSERT INTO "draws" VALUES(4,2,3,1,24,12);
INSERT INTO "draws" VALUES(4,2,4,1,21,9);
INSERT INTO "draws" VALUES(4,2,5,1,23,11);
INSERT INTO "draws" VALUES(4,2,6,1,34,9);
INSERT INTO "draws" VALUES(4,2,7,1,41,3);
INSERT INTO "draws" VALUES(4,2,8,1,27,2);
INSERT INTO "draws" VALUES(4,3,1,1,7,8);
INSERT INTO "draws" VALUES(4,3,2,1,46,8);
INSERT INTO "draws" VALUES(4,3,3,1,2,3);
INSERT INTO "draws" VALUES(4,3,4,1,20,8);
INSERT INTO "draws" VALUES(4,3,5,1,33,8);
INSERT INTO "draws" VALUES(4,3,6,1,3,4);
INSERT INTO "draws" VALUES(4,3,7,1,39,14);
INSERT INTO "draws" VALUES(4,3,7,2,25,NULL);
INSERT INTO "draws" VALUES(4,3,7,3,29,NULL);
INSERT INTO "draws" VALUES(4,3,7,4,5,NULL);
INSERT INTO "draws" VALUES(4,3,7,5,28,3);
INSERT INTO "draws" VALUES(4,3,8,1,52,14);
INSERT INTO "draws" VALUES(4,3,8,2,37,NULL);
INSERT INTO "draws" VALUES(4,3,8,3,10,NULL);
INSERT INTO "draws" VALUES(4,3,8,4,17,5);
INSERT INTO "draws" VALUES(4,4,1,1,42,4);
INSERT INTO "draws" VALUES(4,4,2,1,8,9);
INSERT INTO "draws" VALUES(4,4,3,1,49,11);
INSERT INTO "draws" VALUES(4,4,4,1,9,10);
INSERT INTO "draws" VALUES(4,4,5,1,51,13);
INSERT INTO "draws" VALUES(4,4,6,1,18,6);
INSERT INTO "draws" VALUES(4,4,7,1,11,12);
INSERT INTO "draws" VALUES(4,4,8,1,3,4);
INSERT INTO "draws" VALUES(5,1,1,1,30,10);
INSERT INTO "draws" VALUES(5,1,1,2,49,15);
INSERT INTO "draws" VALUES(5,1,1,3,42,13);
INSERT INTO "draws" VALUES(5,1,1,4,21,8);
INSERT INTO "draws" VALUES(5,1,1,5,5,4);
INSERT INTO "draws" VALUES(5,1,1,6,53,16);
INSERT INTO "draws" VALUES(5,1,1,7,39,12);
INSERT INTO "draws" VALUES(5,1,1,8,40,12);
INSERT INTO "draws" VALUES(5,1,1,9,32,10);
INSERT INTO "draws" VALUES(5,1,1,10,16,6);
INSERT INTO "draws" VALUES(5,1,1,11,31,10);
INSERT INTO "draws" VALUES(5,1,1,12,14,6);
INSERT INTO "draws" VALUES(5,1,1,13,54,17);
INSERT INTO "draws" VALUES(5,1,1,14,8,4);
INSERT INTO "draws" VALUES(5,1,1,15,13,6);
INSERT INTO "draws" VALUES(5,1,1,16,41,13);
INSERT INTO "draws" VALUES(5,1,1,17,1,3);
INSERT INTO "draws" VALUES(5,1,1,18,25,9);
INSERT INTO "draws" VALUES(5,1,1,19,19,7);
INSERT INTO "draws" VALUES(5,1,1,20,46,14);
INSERT INTO "draws" VALUES(5,1,2,1,7,4);
INSERT INTO "draws" VALUES(5,1,2,2,12,5);
INSERT INTO "draws" VALUES(5,1,2,3,36,11);
INSERT INTO "draws" VALUES(5,1,2,4,18,7);
INSERT INTO "draws" VALUES(5,1,2,5,34,11);
INSERT INTO "draws" VALUES(5,1,2,6,15,6);
INSERT INTO "draws" VALUES(5,1,2,7,26,9);
INSERT INTO "draws" VALUES(5,1,2,8,43,13);
INSERT INTO "draws" VALUES(5,1,2,9,27,9);
INSERT INTO "draws" VALUES(5,1,2,10,3,3);
INSERT INTO "draws" VALUES(5,1,2,11,24,8);
INSERT INTO "draws" VALUES(5,1,2,12,37,12);
INSERT INTO "draws" VALUES(5,1,2,13,38,12);
INSERT INTO "draws" VALUES(5,1,2,14,22,8);
INSERT INTO "draws" VALUES(5,1,2,15,28,9);
INSERT INTO "draws" VALUES(5,1,2,16,17,7);
INSERT INTO "draws" VALUES(5,1,2,17,51,15);
INSERT INTO "draws" VALUES(5,1,3,1,33,11);
INSERT INTO "draws" VALUES(5,1,3,2,47,14);
INSERT INTO "draws" VALUES(5,1,3,3,50,15);
INSERT INTO "draws" VALUES(5,1,3,4,44,13);
INSERT INTO "draws" VALUES(5,1,3,5,10,5);
INSERT INTO "draws" VALUES(5,1,3,6,11,5);
INSERT INTO "draws" VALUES(5,1,3,7,52,15);
INSERT INTO "draws" VALUES(5,1,3,8,45,14);
INSERT INTO "draws" VALUES(5,1,3,9,4,3);
INSERT INTO "draws" VALUES(5,1,3,10,9,5);
INSERT INTO "draws" VALUES(5,1,3,11,2,3);
INSERT INTO "draws" VALUES(5,1,3,12,20,7);
INSERT INTO "draws" VALUES(5,1,3,13,6,4);
INSERT INTO "draws" VALUES(5,1,3,14,35,11);
INSERT INTO "draws" VALUES(5,1,3,15,48,14);
INSERT INTO "draws" VALUES(5,1,3,16,23,8);
INSERT INTO "draws" VALUES(5,1,3,17,29,10);
INSERT INTO "draws" VALUES(6,1,1,1,3,3);
INSERT INTO "draws" VALUES(6,1,2,1,1,1);
INSERT INTO "draws" VALUES(6,2,1,1,1,1);
INSERT INTO "draws" VALUES(6,2,2,1,2,2);
INSERT INTO "draws" VALUES(7,1,1,1,44,6);
INSERT INTO "draws" VALUES(7,1,1,2,7,8);
INSERT INTO "draws" VALUES(7,1,2,1,4,5);
INSERT INTO "draws" VALUES(7,1,2,2,30,5);
INSERT INTO "draws" VALUES(7,1,2,3,38,10);
INSERT INTO "draws" VALUES(7,2,1,1,27,2);
INSERT INTO "draws" VALUES(7,2,1,2,8,9);
INSERT INTO "draws" VALUES(7,2,1,3,17,5);
INSERT INTO "draws" VALUES(7,2,2,1,49,10);
INSERT INTO "draws" VALUES(7,2,2,2,28,3);
INSERT INTO "draws" VALUES(7,2,2,3,19,7);
INSERT INTO "draws" VALUES(7,3,1,1,20,8);
INSERT INTO "draws" VALUES(7,3,1,2,32,7);
INSERT INTO "draws" VALUES(7,3,2,1,1,2);
INSERT INTO "draws" VALUES(7,3,2,2,46,8);
INSERT INTO "draws" VALUES(7,3,2,3,15,3);
INSERT INTO "draws" VALUES(7,3,2,4,48,10);
INSERT INTO "draws" VALUES(7,4,1,1,5,6);
INSERT INTO "draws" VALUES(7,4,1,2,42,4);
INSERT INTO "draws" VALUES(7,4,1,3,40,2);
INSERT INTO "draws" VALUES(7,4,2,1,31,6);
INSERT INTO "draws" VALUES(7,4,2,2,3,4);
INSERT INTO "draws" VALUES(7,4,2,3,16,4);
INSERT INTO "draws" VALUES(7,4,2,4,14,2);
INSERT INTO "draws" VALUES(7,4,2,5,34,9);
INSERT INTO "draws" VALUES(7,5,1,1,18,6);
INSERT INTO "draws" VALUES(7,5,1,2,6,7);
INSERT INTO "draws" VALUES(7,5,1,3,37,10);
INSERT INTO "draws" VALUES(7,5,2,1,35,10);
INSERT INTO "draws" VALUES(7,5,2,2,11,10);
INSERT INTO "draws" VALUES(7,6,1,1,33,8);
INSERT INTO "draws" VALUES(7,6,1,2,45,7);
INSERT INTO "draws" VALUES(7,6,1,3,41,3);
INSERT INTO "draws" VALUES(7,6,2,1,26,11);
INSERT INTO "draws" VALUES(7,6,2,2,21,9);
INSERT INTO "draws" VALUES(7,7,1,1,52,11);
INSERT INTO "draws" VALUES(7,7,1,2,12,10);
INSERT INTO "draws" VALUES(7,7,2,1,47,9);
INSERT INTO "draws" VALUES(7,7,2,2,2,3);
INSERT INTO "draws" VALUES(7,8,1,1,7,8);
INSERT INTO "draws" VALUES(7,8,1,2,48,10);
INSERT INTO "draws" VALUES(7,8,2,1,44,6);
INSERT INTO "draws" VALUES(7,8,2,2,45,7);
INSERT INTO "draws" VALUES(7,8,2,3,32,7);
INSERT INTO "draws" VALUES(7,9,1,1,4,5);
INSERT INTO "draws" VALUES(7,9,1,2,9,10);
INSERT INTO "draws" VALUES(7,9,2,1,12,10);
INSERT INTO "draws" VALUES(7,9,2,2,50,10);
INSERT INTO "draws" VALUES(7,10,1,1,46,8);
INSERT INTO "draws" VALUES(7,10,1,2,38,10);
INSERT INTO "draws" VALUES(7,10,2,1,42,4);
INSERT INTO "draws" VALUES(7,10,2,2,47,9);
INSERT INTO "draws" VALUES(7,10,2,3,14,2);
INSERT INTO "draws" VALUES(7,10,2,4,21,9);
INSERT INTO "draws" VALUES(7,11,1,1,18,6);
INSERT INTO "draws" VALUES(7,11,1,2,35,10);
INSERT INTO "draws" VALUES(7,11,1,3,16,4);
INSERT INTO "draws" VALUES(7,11,2,1,8,9);
INSERT INTO "draws" VALUES(7,11,2,2,30,5);
INSERT INTO "draws" VALUES(7,11,2,3,33,8);
INSERT INTO "draws" VALUES(7,12,1,1,36,10);
INSERT INTO "draws" VALUES(7,12,1,2,10,10);
INSERT INTO "draws" VALUES(7,12,2,1,29,4);
INSERT INTO "draws" VALUES(7,12,2,2,23,10);
INSERT INTO "draws" VALUES(7,12,2,3,15,3);
INSERT INTO "draws" VALUES(7,13,1,1,11,10);
INSERT INTO "draws" VALUES(7,13,1,2,1,2);
INSERT INTO "draws" VALUES(7,13,1,3,34,9);
INSERT INTO "draws" VALUES(7,13,2,1,20,8);
INSERT INTO "draws" VALUES(7,13,2,2,2,3);
INSERT INTO "draws" VALUES(7,13,2,3,43,5);
INSERT INTO "draws" VALUES(7,13,2,4,26,1);
INSERT INTO "draws" VALUES(7,14,1,1,25,10);
INSERT INTO "draws" VALUES(7,14,1,2,39,11);
INSERT INTO "draws" VALUES(7,14,2,1,22,10);
INSERT INTO "draws" VALUES(7,14,2,2,3,4);
INSERT INTO "draws" VALUES(7,15,1,1,5,6);
INSERT INTO "draws" VALUES(7,15,1,2,6,7);
INSERT INTO "draws" VALUES(7,15,1,3,40,2);
INSERT INTO "draws" VALUES(7,15,1,4,27,2);
INSERT INTO "draws" VALUES(7,15,2,1,37,10);
INSERT INTO "draws" VALUES(7,15,2,2,17,5);
INSERT INTO "draws" VALUES(7,15,2,3,41,3);
INSERT INTO "draws" VALUES(7,16,1,1,24,10);
INSERT INTO "draws" VALUES(7,16,1,2,44,6);
INSERT INTO "draws" VALUES(7,16,2,1,10,10);
INSERT INTO "draws" VALUES(7,16,2,2,16,4);
INSERT INTO "draws" VALUES(7,17,1,1,50,10);
INSERT INTO "draws" VALUES(7,17,1,2,15,3);
INSERT INTO "draws" VALUES(7,17,1,3,31,6);
INSERT INTO "draws" VALUES(7,17,2,1,26,11);
INSERT INTO "draws" VALUES(7,17,2,2,36,10);
INSERT INTO "draws" VALUES(7,18,1,1,32,7);
INSERT INTO "draws" VALUES(7,18,1,2,41,3);
INSERT INTO "draws" VALUES(7,18,1,3,45,7);
INSERT INTO "draws" VALUES(7,18,2,1,33,8);
INSERT INTO "draws" VALUES(7,18,2,2,46,8);
INSERT INTO "draws" VALUES(7,18,2,3,47,9);
INSERT INTO "draws" VALUES(7,19,1,1,3,4);
INSERT INTO "draws" VALUES(7,19,1,2,19,7);
INSERT INTO "draws" VALUES(7,19,1,3,37,10);
INSERT INTO "draws" VALUES(7,19,2,1,18,6);
INSERT INTO "draws" VALUES(7,19,2,2,34,9);
INSERT INTO "draws" VALUES(7,19,2,3,29,4);
INSERT INTO "draws" VALUES(7,20,1,1,35,10);
INSERT INTO "draws" VALUES(7,20,1,2,27,2);
INSERT INTO "draws" VALUES(7,20,1,3,42,4);
INSERT INTO "draws" VALUES(7,20,2,1,25,10);
INSERT INTO "draws" VALUES(7,20,2,2,9,10);
INSERT INTO "draws" VALUES(7,21,1,1,2,3);
INSERT INTO "draws" VALUES(7,21,1,2,1,2);
INSERT INTO "draws" VALUES(7,21,1,3,14,2);
INSERT INTO "draws" VALUES(7,21,1,4,51,10);
INSERT INTO "draws" VALUES(7,21,2,1,40,2);
INSERT INTO "draws" VALUES(7,21,2,2,6,7);
INSERT INTO "draws" VALUES(7,21,2,3,8,9);
INSERT INTO "draws" VALUES(7,22,1,1,39,11);
INSERT INTO "draws" VALUES(7,22,1,2,21,9);
INSERT INTO "draws" VALUES(7,22,2,1,49,10);
INSERT INTO "draws" VALUES(7,22,2,2,43,5);
INSERT INTO "draws" VALUES(7,22,2,3,23,10);
INSERT INTO "draws" VALUES(7,23,1,1,4,5);
INSERT INTO "draws" VALUES(7,23,1,2,30,5);
INSERT INTO "draws" VALUES(7,23,1,3,7,8);
INSERT INTO "draws" VALUES(7,23,2,1,5,6);
INSERT INTO "draws" VALUES(7,23,2,2,38,10);
INSERT INTO "draws" VALUES(7,23,2,3,48,10);
INSERT INTO "draws" VALUES(7,24,1,1,43,5);
INSERT INTO "draws" VALUES(7,24,1,2,6,7);
INSERT INTO "draws" VALUES(7,24,2,1,31,6);
INSERT INTO "draws" VALUES(7,24,2,2,48,10);
INSERT INTO "draws" VALUES(7,24,2,3,13,1);
INSERT INTO "draws" VALUES(7,25,1,1,27,2);
INSERT INTO "draws" VALUES(7,25,1,2,42,4);
INSERT INTO "draws" VALUES(7,25,1,3,15,3);
INSERT INTO "draws" VALUES(7,25,1,4,11,10);
INSERT INTO "draws" VALUES(7,25,2,1,20,8);
INSERT INTO "draws" VALUES(7,25,2,2,24,10);
INSERT INTO "draws" VALUES(7,26,1,1,12,10);
INSERT INTO "draws" VALUES(7,26,1,2,28,3);
INSERT INTO "draws" VALUES(7,26,1,3,22,10);
INSERT INTO "draws" VALUES(7,26,2,1,23,10);
INSERT INTO "draws" VALUES(7,26,2,2,14,2);
INSERT INTO "draws" VALUES(7,27,1,1,49,10);
INSERT INTO "draws" VALUES(7,27,1,2,29,4);
INSERT INTO "draws" VALUES(7,27,2,1,5,6);
INSERT INTO "draws" VALUES(7,27,2,2,33,8);
INSERT INTO "draws" VALUES(7,27,2,3,38,10);
INSERT INTO "draws" VALUES(7,28,1,1,34,9);
INSERT INTO "draws" VALUES(7,28,1,2,16,4);
INSERT INTO "draws" VALUES(7,28,1,3,1,2);
INSERT INTO "draws" VALUES(7,28,1,4,4,5);
INSERT INTO "draws" VALUES(7,28,2,1,36,10);
INSERT INTO "draws" VALUES(7,28,2,2,50,10);
INSERT INTO "draws" VALUES(7,29,1,1,3,4);
INSERT INTO "draws" VALUES(7,29,1,2,25,10);
INSERT INTO "draws" VALUES(7,29,1,3,10,10);
INSERT INTO "draws" VALUES(7,29,2,1,8,9);
INSERT INTO "draws" VALUES(7,29,2,2,7,8);
INSERT INTO "draws" VALUES(7,30,1,1,45,7);
INSERT INTO "draws" VALUES(7,30,1,2,51,10);
INSERT INTO "draws" VALUES(7,30,2,1,19,7);
INSERT INTO "draws" VALUES(7,30,2,2,9,10);
INSERT INTO "draws" VALUES(8,1,1,1,20,8);
INSERT INTO "draws" VALUES(8,1,1,2,11,10);
INSERT INTO "draws" VALUES(8,1,2,1,18,6);
INSERT INTO "draws" VALUES(8,1,2,2,49,10);
INSERT INTO "draws" VALUES(8,1,2,3,32,7);
INSERT INTO "draws" VALUES(8,2,1,1,45,7);
INSERT INTO "draws" VALUES(8,2,1,2,38,10);
INSERT INTO "draws" VALUES(8,2,2,1,44,6);
INSERT INTO "draws" VALUES(8,2,2,2,46,8);
INSERT INTO "draws" VALUES(8,2,2,3,19,7);
INSERT INTO "draws" VALUES(8,3,1,1,51,10);
INSERT INTO "draws" VALUES(8,3,1,2,29,4);
INSERT INTO "draws" VALUES(8,3,2,1,31,6);
INSERT INTO "draws" VALUES(8,3,2,2,52,11);
INSERT INTO "draws" VALUES(8,4,1,1,47,9);
INSERT INTO "draws" VALUES(8,4,1,2,3,4);
INSERT INTO "draws" VALUES(8,4,1,3,15,3);
INSERT INTO "draws" VALUES(8,4,1,4,24,10);
INSERT INTO "draws" VALUES(8,4,2,1,9,10);
INSERT INTO "draws" VALUES(8,4,2,2,43,5);
INSERT INTO "draws" VALUES(8,4,2,3,7,8);
INSERT INTO "draws" VALUES(9,1,1,1,16,4);
INSERT INTO "draws" VALUES(9,1,1,2,14,2);
INSERT INTO "draws" VALUES(9,1,1,3,40,2);
INSERT INTO "draws" VALUES(9,1,1,4,28,3);
INSERT INTO "draws" VALUES(9,1,1,5,26,1);
INSERT INTO "draws" VALUES(9,1,1,6,32,7);
INSERT INTO "draws" VALUES(9,1,2,1,36,10);
INSERT INTO "draws" VALUES(9,1,2,2,11,10);
INSERT INTO "draws" VALUES(9,2,1,1,35,10);
INSERT INTO "draws" VALUES(9,2,1,2,24,10);
INSERT INTO "draws" VALUES(9,2,2,1,1,2);
INSERT INTO "draws" VALUES(9,2,2,2,21,9);
INSERT INTO "draws" VALUES(9,2,2,3,23,10);
INSERT INTO "draws" VALUES(9,3,1,1,34,9);
INSERT INTO "draws" VALUES(9,3,1,2,27,2);
INSERT INTO "draws" VALUES(9,3,1,3,46,8);
INSERT INTO "draws" VALUES(9,3,2,1,41,3);
INSERT INTO "draws" VALUES(9,3,2,2,7,8);
INSERT INTO "draws" VALUES(9,3,2,3,2,3);
INSERT INTO "draws" VALUES(9,3,2,4,20,8);
INSERT INTO "draws" VALUES(9,4,1,1,33,8);
INSERT INTO "draws" VALUES(9,4,1,2,39,11);
INSERT INTO "draws" VALUES(9,4,2,1,3,4);
INSERT INTO "draws" VALUES(9,4,2,2,52,11);
INSERT INTO "draws" VALUES(9,4,2,3,42,4);
INSERT INTO "draws" VALUES(9,5,1,1,8,9);
INSERT INTO "draws" VALUES(9,5,1,2,9,10);
INSERT INTO "draws" VALUES(9,5,2,1,49,10);
INSERT INTO "draws" VALUES(9,5,2,2,51,10);
INSERT INTO "draws" VALUES(9,6,1,1,18,6);
INSERT INTO "draws" VALUES(9,6,1,2,37,10);
INSERT INTO "draws" VALUES(9,6,2,1,25,10);
INSERT INTO "draws" VALUES(9,6,2,2,30,5);
INSERT INTO "draws" VALUES(9,7,1,1,31,6);
INSERT INTO "draws" VALUES(9,7,1,2,19,7);
INSERT INTO "draws" VALUES(9,7,1,3,43,5);
INSERT INTO "draws" VALUES(9,7,2,1,48,10);
INSERT INTO "draws" VALUES(9,7,2,2,12,10);
INSERT INTO "draws" VALUES(9,8,1,1,29,4);
INSERT INTO "draws" VALUES(9,8,1,2,22,10);
INSERT INTO "draws" VALUES(9,8,1,3,13,1);
INSERT INTO "draws" VALUES(9,8,1,4,4,5);
INSERT INTO "draws" VALUES(9,8,2,1,10,10);
INSERT INTO "draws" VALUES(9,8,2,2,47,9);
INSERT INTO "draws" VALUES(9,9,1,1,22,10);
INSERT INTO "draws" VALUES(9,9,1,2,45,7);
INSERT INTO "draws" VALUES(9,9,2,1,30,5);
INSERT INTO "draws" VALUES(9,9,2,2,24,10);
INSERT INTO "draws" VALUES(9,9,2,3,12,10);
INSERT INTO "draws" VALUES(9,10,1,1,40,2);
INSERT INTO "draws" VALUES(9,10,1,2,37,10);
INSERT INTO "draws" VALUES(9,10,1,3,5,6);
INSERT INTO "draws" VALUES(9,10,2,1,21,9);
INSERT INTO "draws" VALUES(9,10,2,2,42,4);
INSERT INTO "draws" VALUES(9,10,2,3,19,7);
INSERT INTO "draws" VALUES(9,11,1,1,51,10);
INSERT INTO "draws" VALUES(9,11,1,2,46,8);
INSERT INTO "draws" VALUES(9,11,2,1,13,11);
INSERT INTO "draws" VALUES(9,11,2,2,4,5);
INSERT INTO "draws" VALUES(9,11,2,3,1,2);
INSERT INTO "draws" VALUES(9,12,1,1,39,11);
INSERT INTO "draws" VALUES(9,12,1,2,47,9);
INSERT INTO "draws" VALUES(9,12,2,1,48,10);
INSERT INTO "draws" VALUES(9,12,2,2,26,11);
INSERT INTO "draws" VALUES(11,1,1,1,8,14);
INSERT INTO "draws" VALUES(11,1,1,2,7,13);
INSERT INTO "draws" VALUES(11,1,2,1,3,13);
INSERT INTO "draws" VALUES(11,1,2,2,5,13);
INSERT INTO "draws" VALUES(11,1,3,1,4,14);
INSERT INTO "draws" VALUES(11,1,3,2,2,14);
INSERT INTO "draws" VALUES(11,1,4,1,6,14);
INSERT INTO "draws" VALUES(11,1,4,2,1,13);
INSERT INTO "draws" VALUES(11,2,1,1,3,13);
INSERT INTO "draws" VALUES(11,2,1,2,2,14);
INSERT INTO "draws" VALUES(11,2,2,1,6,14);
INSERT INTO "draws" VALUES(11,2,2,2,5,13);
INSERT INTO "draws" VALUES(11,2,3,1,8,14);
INSERT INTO "draws" VALUES(11,2,3,2,4,14);
INSERT INTO "draws" VALUES(11,2,4,1,7,13);
INSERT INTO "draws" VALUES(11,2,4,2,1,13);
INSERT INTO "draws" VALUES(13,1,1,1,20,8);
INSERT INTO "draws" VALUES(13,1,1,2,11,10);
INSERT INTO "draws" VALUES(13,1,2,1,18,6);
INSERT INTO "draws" VALUES(13,1,2,2,49,10);
INSERT INTO "draws" VALUES(13,1,2,3,32,7);
INSERT INTO "draws" VALUES(13,2,1,1,45,7);
INSERT INTO "draws" VALUES(13,2,1,2,38,10);
INSERT INTO "draws" VALUES(13,2,2,1,44,6);
INSERT INTO "draws" VALUES(13,2,2,2,46,8);
INSERT INTO "draws" VALUES(13,2,2,3,19,7);
INSERT INTO "draws" VALUES(13,3,1,1,51,10);
INSERT INTO "draws" VALUES(13,3,1,2,29,4);
INSERT INTO "draws" VALUES(13,3,2,1,31,6);
INSERT INTO "draws" VALUES(13,3,2,2,52,11);
INSERT INTO "draws" VALUES(13,4,1,1,47,9);
INSERT INTO "draws" VALUES(13,4,1,2,3,4);
INSERT INTO "draws" VALUES(13,4,1,3,15,3);
INSERT INTO "draws" VALUES(13,4,2,1,9,10);
INSERT INTO "draws" VALUES(13,4,2,2,43,5);
INSERT INTO "draws" VALUES(13,4,2,3,24,10);
INSERT INTO "draws" VALUES(13,5,1,1,7,8);
INSERT INTO "draws" VALUES(13,5,1,2,16,4);
INSERT INTO "draws" VALUES(13,5,1,3,22,10);
INSERT INTO "draws" VALUES(13,5,2,1,48,10);
INSERT INTO "draws" VALUES(13,5,2,2,40,2);
INSERT INTO "draws" VALUES(13,6,1,1,1,2);
INSERT INTO "draws" VALUES(13,6,1,2,4,5);
INSERT INTO "draws" VALUES(13,6,1,3,36,10);
INSERT INTO "draws" VALUES(13,6,2,1,2,3);
INSERT INTO "draws" VALUES(13,6,2,2,17,5);
INSERT INTO "draws" VALUES(13,6,2,3,37,10);
INSERT INTO "draws" VALUES(13,7,1,1,39,1);
INSERT INTO "draws" VALUES(13,7,1,2,42,4);
INSERT INTO "draws" VALUES(13,7,1,3,21,9);
INSERT INTO "draws" VALUES(13,7,1,4,33,8);
INSERT INTO "draws" VALUES(13,7,2,1,12,10);
INSERT INTO "draws" VALUES(13,7,2,2,27,2);
INSERT INTO "draws" VALUES(13,8,1,1,35,10);
INSERT INTO "draws" VALUES(13,8,1,2,23,10);
INSERT INTO "draws" VALUES(13,8,2,1,25,10);
INSERT INTO "draws" VALUES(13,8,2,2,14,2);
INSERT INTO "draws" VALUES(13,8,2,3,30,5);
INSERT INTO "draws" VALUES(13,9,1,1,47,9);
INSERT INTO "draws" VALUES(13,9,1,2,40,2);
INSERT INTO "draws" VALUES(13,9,1,3,15,3);
INSERT INTO "draws" VALUES(13,9,2,1,9,10);
INSERT INTO "draws" VALUES(13,9,2,2,38,10);
INSERT INTO "draws" VALUES(13,10,1,1,52,11);
INSERT INTO "draws" VALUES(13,10,1,2,18,6);
INSERT INTO "draws" VALUES(13,10,1,3,42,4);
INSERT INTO "draws" VALUES(13,10,2,1,10,10);
INSERT INTO "draws" VALUES(13,10,2,2,11,10);
INSERT INTO "draws" VALUES(13,11,1,1,28,3);
INSERT INTO "draws" VALUES(13,11,1,2,16,4);
INSERT INTO "draws" VALUES(13,11,1,3,39,11);
INSERT INTO "draws" VALUES(13,11,2,1,5,6);
INSERT INTO "draws" VALUES(13,11,2,2,35,10);
INSERT INTO "draws" VALUES(13,11,2,3,24,10);
INSERT INTO "draws" VALUES(13,12,1,1,26,1);
INSERT INTO "draws" VALUES(13,12,1,2,2,3);
INSERT INTO "draws" VALUES(13,12,1,3,33,8);
INSERT INTO "draws" VALUES(13,12,2,1,3,4);
INSERT INTO "draws" VALUES(13,12,2,2,6,7);
INSERT INTO "draws" VALUES(13,12,2,3,37,10);
INSERT INTO "draws" VALUES(14,1,1,1,5,4);
INSERT INTO "draws" VALUES(14,1,1,2,37,12);
INSERT INTO "draws" VALUES(14,1,1,3,49,15);
INSERT INTO "draws" VALUES(14,1,1,4,22,8);
INSERT INTO "draws" VALUES(14,1,1,5,42,13);
INSERT INTO "draws" VALUES(14,1,1,6,1,3);
INSERT INTO "draws" VALUES(14,1,1,7,23,8);
INSERT INTO "draws" VALUES(14,1,1,8,10,5);
INSERT INTO "draws" VALUES(14,1,1,9,34,11);
INSERT INTO "draws" VALUES(14,1,1,10,52,15);
INSERT INTO "draws" VALUES(14,1,1,11,14,6);
INSERT INTO "draws" VALUES(14,1,1,12,38,12);
INSERT INTO "draws" VALUES(14,1,1,13,28,9);
INSERT INTO "draws" VALUES(14,1,1,14,21,8);
INSERT INTO "draws" VALUES(14,1,1,15,16,6);
INSERT INTO "draws" VALUES(14,1,1,16,41,13);
INSERT INTO "draws" VALUES(14,1,1,17,40,12);
INSERT INTO "draws" VALUES(14,1,2,1,17,7);
INSERT INTO "draws" VALUES(14,1,2,2,43,13);
INSERT INTO "draws" VALUES(14,1,2,3,18,7);
INSERT INTO "draws" VALUES(14,1,2,4,51,15);
INSERT INTO "draws" VALUES(14,1,2,5,12,5);
INSERT INTO "draws" VALUES(14,1,2,6,6,4);
INSERT INTO "draws" VALUES(14,1,2,7,11,5);
INSERT INTO "draws" VALUES(14,1,2,8,13,6);
INSERT INTO "draws" VALUES(14,1,2,9,26,9);
INSERT INTO "draws" VALUES(14,1,2,10,32,10);
INSERT INTO "draws" VALUES(14,1,2,11,47,14);
INSERT INTO "draws" VALUES(14,1,2,12,36,11);
INSERT INTO "draws" VALUES(14,1,2,13,33,11);
INSERT INTO "draws" VALUES(14,1,2,14,15,6);
INSERT INTO "draws" VALUES(14,1,2,15,25,9);
INSERT INTO "draws" VALUES(14,1,2,16,4,3);
INSERT INTO "draws" VALUES(14,1,2,17,30,10);
INSERT INTO "draws" VALUES(14,1,3,1,39,12);
INSERT INTO "draws" VALUES(14,1,3,2,35,11);
INSERT INTO "draws" VALUES(14,1,3,3,53,16);
INSERT INTO "draws" VALUES(14,1,3,4,24,8);
INSERT INTO "draws" VALUES(14,1,3,5,9,5);
INSERT INTO "draws" VALUES(14,1,3,6,54,17);
INSERT INTO "draws" VALUES(14,1,3,7,48,14);
INSERT INTO "draws" VALUES(14,1,3,8,8,4);
INSERT INTO "draws" VALUES(14,1,3,9,29,10);
INSERT INTO "draws" VALUES(14,1,3,10,20,7);
INSERT INTO "draws" VALUES(14,1,3,11,2,3);
INSERT INTO "draws" VALUES(14,1,3,12,45,14);
INSERT INTO "draws" VALUES(14,1,3,13,31,10);
INSERT INTO "draws" VALUES(14,1,3,14,19,7);
INSERT INTO "draws" VALUES(14,1,3,15,7,4);
INSERT INTO "draws" VALUES(14,1,3,16,3,3);
INSERT INTO "draws" VALUES(14,1,3,17,50,15);
INSERT INTO "draws" VALUES(14,1,3,18,44,13);
INSERT INTO "draws" VALUES(14,1,3,19,27,9);
INSERT INTO "draws" VALUES(14,1,3,20,46,14);
INSERT INTO "draws" VALUES(14,2,1,1,6,4);
INSERT INTO "draws" VALUES(14,2,1,2,11,5);
INSERT INTO "draws" VALUES(14,2,1,3,2,3);
INSERT INTO "draws" VALUES(14,2,1,4,30,10);
INSERT INTO "draws" VALUES(14,2,1,5,51,15);
INSERT INTO "draws" VALUES(14,2,1,6,20,7);
INSERT INTO "draws" VALUES(14,2,1,7,50,15);
INSERT INTO "draws" VALUES(14,2,1,8,40,12);
INSERT INTO "draws" VALUES(14,2,1,9,29,10);
INSERT INTO "draws" VALUES(14,2,1,10,24,8);
INSERT INTO "draws" VALUES(14,2,1,11,35,11);
INSERT INTO "draws" VALUES(14,2,1,12,15,6);
INSERT INTO "draws" VALUES(14,2,1,13,5,4);
INSERT INTO "draws" VALUES(14,2,1,14,49,15);
INSERT INTO "draws" VALUES(14,2,1,15,12,5);
INSERT INTO "draws" VALUES(14,2,1,16,32,10);
INSERT INTO "draws" VALUES(14,2,1,17,8,4);
INSERT INTO "draws" VALUES(14,2,2,1,22,8);
INSERT INTO "draws" VALUES(14,2,2,2,14,6);
INSERT INTO "draws" VALUES(14,2,2,3,3,3);
INSERT INTO "draws" VALUES(14,2,2,4,31,10);
INSERT INTO "draws" VALUES(14,2,2,5,38,12);
INSERT INTO "draws" VALUES(14,2,2,6,27,9);
INSERT INTO "draws" VALUES(14,2,2,7,19,7);
INSERT INTO "draws" VALUES(14,2,2,8,16,6);
INSERT INTO "draws" VALUES(14,2,2,9,4,3);
INSERT INTO "draws" VALUES(14,2,2,10,37,12);
INSERT INTO "draws" VALUES(14,2,2,11,23,8);
INSERT INTO "draws" VALUES(14,2,2,12,54,17);
INSERT INTO "draws" VALUES(14,2,2,13,53,16);
INSERT INTO "draws" VALUES(14,2,2,14,36,11);
INSERT INTO "draws" VALUES(14,2,2,15,45,14);
INSERT INTO "draws" VALUES(14,2,2,16,48,14);
INSERT INTO "draws" VALUES(14,2,2,17,28,9);
INSERT INTO "draws" VALUES(14,2,2,18,41,13);
INSERT INTO "draws" VALUES(14,2,2,19,52,15);
INSERT INTO "draws" VALUES(14,2,2,20,26,9);
INSERT INTO "draws" VALUES(14,2,3,1,10,5);
INSERT INTO "draws" VALUES(14,2,3,2,7,4);
INSERT INTO "draws" VALUES(14,2,3,3,42,13);
INSERT INTO "draws" VALUES(14,2,3,4,46,14);
INSERT INTO "draws" VALUES(14,2,3,5,17,7);
INSERT INTO "draws" VALUES(14,2,3,6,13,6);
INSERT INTO "draws" VALUES(14,2,3,7,9,5);
INSERT INTO "draws" VALUES(14,2,3,8,21,8);
INSERT INTO "draws" VALUES(14,2,3,9,1,3);
INSERT INTO "draws" VALUES(14,2,3,10,43,13);
INSERT INTO "draws" VALUES(14,2,3,11,18,7);
INSERT INTO "draws" VALUES(14,2,3,12,44,13);
INSERT INTO "draws" VALUES(14,2,3,13,39,12);
INSERT INTO "draws" VALUES(14,2,3,14,33,11);
INSERT INTO "draws" VALUES(14,2,3,15,25,9);
INSERT INTO "draws" VALUES(14,2,3,16,34,11);
INSERT INTO "draws" VALUES(14,2,3,17,47,14);
INSERT INTO "draws" VALUES(15,1,1,1,116,52);
INSERT INTO "draws" VALUES(15,1,1,2,50,21);
INSERT INTO "draws" VALUES(15,1,1,3,125,65);
INSERT INTO "draws" VALUES(15,1,1,4,37,17);
INSERT INTO "draws" VALUES(15,1,1,5,130,67);
INSERT INTO "draws" VALUES(15,1,1,6,129,66);
INSERT INTO "draws" VALUES(15,1,1,7,30,3);
INSERT INTO "draws" VALUES(15,1,1,8,32,5);
INSERT INTO "draws" VALUES(15,1,1,9,109,49);
INSERT INTO "draws" VALUES(15,1,1,10,60,22);
INSERT INTO "draws" VALUES(15,1,1,11,67,20);
INSERT INTO "draws" VALUES(15,1,1,12,10,1);
INSERT INTO "draws" VALUES(15,1,1,13,113,49);
INSERT INTO "draws" VALUES(15,1,1,14,44,24);
INSERT INTO "draws" VALUES(15,1,1,15,112,52);
INSERT INTO "draws" VALUES(15,1,1,16,135,66);
INSERT INTO "draws" VALUES(15,1,1,17,27,9);
INSERT INTO "draws" VALUES(15,1,1,18,115,51);
INSERT INTO "draws" VALUES(15,1,1,19,52,23);
INSERT INTO "draws" VALUES(15,1,1,20,62,24);
INSERT INTO "draws" VALUES(15,1,1,21,55,17);
INSERT INTO "draws" VALUES(15,1,1,22,47,18);
INSERT INTO "draws" VALUES(15,1,1,23,35,8);
INSERT INTO "draws" VALUES(15,1,1,24,26,8);
INSERT INTO "draws" VALUES(15,1,2,1,120,52);
INSERT INTO "draws" VALUES(15,1,2,2,111,51);
INSERT INTO "draws" VALUES(15,1,2,3,133,67);
INSERT INTO "draws" VALUES(15,1,2,4,19,1);
INSERT INTO "draws" VALUES(15,1,2,5,3,3);
INSERT INTO "draws" VALUES(15,1,2,6,69,22);
INSERT INTO "draws" VALUES(15,1,2,7,117,49);
INSERT INTO "draws" VALUES(15,1,2,8,139,NULL);
INSERT INTO "draws" VALUES(15,1,2,9,144,NULL);
INSERT INTO "draws" VALUES(15,1,2,10,138,NULL);
INSERT INTO "draws" VALUES(15,1,2,11,31,4);
INSERT INTO "draws" VALUES(15,1,2,12,29,2);
INSERT INTO "draws" VALUES(15,1,2,13,123,51);
INSERT INTO "draws" VALUES(15,1,2,14,71,24);
INSERT INTO "draws" VALUES(15,1,2,15,85,36);
INSERT INTO "draws" VALUES(15,1,2,16,118,50);
INSERT INTO "draws" VALUES(15,1,2,17,39,19);
INSERT INTO "draws" VALUES(15,1,2,18,137,NULL);
INSERT INTO "draws" VALUES(15,1,2,19,105,38);
INSERT INTO "draws" VALUES(15,1,2,20,4,4);
INSERT INTO "draws" VALUES(15,1,2,21,143,NULL);
INSERT INTO "draws" VALUES(15,1,2,22,45,25);
INSERT INTO "draws" VALUES(15,1,2,23,86,37);
INSERT INTO "draws" VALUES(15,1,2,24,87,38);
INSERT INTO "draws" VALUES(15,1,2,25,119,51);
INSERT INTO "draws" VALUES(15,1,2,26,97,39);
INSERT INTO "draws" VALUES(15,1,2,27,107,40);
INSERT INTO "draws" VALUES(15,1,2,28,121,49);
INSERT INTO "draws" VALUES(15,1,2,29,80,40);
INSERT INTO "draws" VALUES(15,1,2,30,24,6);
INSERT INTO "draws" VALUES(15,1,2,31,36,9);
INSERT INTO "draws" VALUES(15,1,3,1,38,18);
INSERT INTO "draws" VALUES(15,1,3,2,140,NULL);
INSERT INTO "draws" VALUES(15,1,3,3,34,7);
INSERT INTO "draws" VALUES(15,1,3,4,77,37);
INSERT INTO "draws" VALUES(15,1,3,5,100,33);
INSERT INTO "draws" VALUES(15,1,3,6,16,7);
INSERT INTO "draws" VALUES(15,1,3,7,2,2);
INSERT INTO "draws" VALUES(15,1,3,8,25,7);
INSERT INTO "draws" VALUES(15,1,3,9,56,18);
INSERT INTO "draws" VALUES(15,1,3,10,5,5);
INSERT INTO "draws" VALUES(15,1,3,11,49,20);
INSERT INTO "draws" VALUES(15,1,3,12,12,3);
INSERT INTO "draws" VALUES(15,1,3,13,51,22);
INSERT INTO "draws" VALUES(15,1,3,14,88,39);
INSERT INTO "draws" VALUES(15,1,3,15,68,21);
INSERT INTO "draws" VALUES(15,1,3,16,99,41);
INSERT INTO "draws" VALUES(15,1,3,17,41,21);
INSERT INTO "draws" VALUES(15,1,3,18,58,20);
INSERT INTO "draws" VALUES(15,1,3,19,108,41);
INSERT INTO "draws" VALUES(15,1,3,20,122,50);
INSERT INTO "draws" VALUES(15,1,3,21,128,65);
INSERT INTO "draws" VALUES(15,1,3,22,89,40);
INSERT INTO "draws" VALUES(15,1,3,23,21,3);
INSERT INTO "draws" VALUES(15,1,3,24,63,25);
INSERT INTO "draws" VALUES(15,1,4,1,11,2);
INSERT INTO "draws" VALUES(15,1,4,2,76,36);
INSERT INTO "draws" VALUES(15,1,4,3,134,65);
INSERT INTO "draws" VALUES(15,1,4,4,48,19);
INSERT INTO "draws" VALUES(15,1,4,5,40,20);
INSERT INTO "draws" VALUES(15,1,4,6,91,33);
INSERT INTO "draws" VALUES(15,1,4,7,59,21);
INSERT INTO "draws" VALUES(15,1,4,8,126,66);
INSERT INTO "draws" VALUES(15,1,4,9,33,6);
INSERT INTO "draws" VALUES(15,1,4,10,20,2);
INSERT INTO "draws" VALUES(15,1,4,11,53,24);
INSERT INTO "draws" VALUES(15,1,4,12,90,41);
INSERT INTO "draws" VALUES(15,1,4,13,104,37);
INSERT INTO "draws" VALUES(15,1,4,14,8,8);
INSERT INTO "draws" VALUES(15,1,4,15,136,67);
INSERT INTO "draws" VALUES(15,1,4,16,114,50);
INSERT INTO "draws" VALUES(15,1,4,17,82,33);
INSERT INTO "draws" VALUES(15,1,4,18,6,6);
INSERT INTO "draws" VALUES(15,1,4,19,7,7);
INSERT INTO "draws" VALUES(15,1,4,20,96,38);
INSERT INTO "draws" VALUES(15,1,4,21,92,34);
INSERT INTO "draws" VALUES(15,1,4,22,127,67);
INSERT INTO "draws" VALUES(15,2,1,1,118,50);
INSERT INTO "draws" VALUES(15,2,1,2,121,49);
INSERT INTO "draws" VALUES(15,2,1,3,99,41);
INSERT INTO "draws" VALUES(15,2,1,4,39,19);
INSERT INTO "draws" VALUES(15,2,1,5,141,NULL);
INSERT INTO "draws" VALUES(15,2,1,6,103,36);
INSERT INTO "draws" VALUES(15,2,1,7,62,24);
INSERT INTO "draws" VALUES(15,2,1,8,89,40);
INSERT INTO "draws" VALUES(15,2,1,9,139,NULL);
INSERT INTO "draws" VALUES(15,2,1,10,53,24);
INSERT INTO "draws" VALUES(15,2,1,11,109,49);
INSERT INTO "draws" VALUES(15,2,1,12,96,38);
INSERT INTO "draws" VALUES(15,2,1,13,31,4);
INSERT INTO "draws" VALUES(15,2,1,14,42,22);
INSERT INTO "draws" VALUES(15,2,1,15,93,35);
INSERT INTO "draws" VALUES(15,2,1,16,140,NULL);
INSERT INTO "draws" VALUES(15,2,1,17,78,38);
INSERT INTO "draws" VALUES(15,2,1,18,5,5);
INSERT INTO "draws" VALUES(15,2,1,19,13,4);
INSERT INTO "draws" VALUES(15,2,1,20,105,38);
INSERT INTO "draws" VALUES(15,2,1,21,6,6);
INSERT INTO "draws" VALUES(15,2,1,22,46,17);
INSERT INTO "draws" VALUES(15,2,1,23,21,3);
INSERT INTO "draws" VALUES(15,2,2,1,134,65);
INSERT INTO "draws" VALUES(15,2,2,2,137,NULL);
INSERT INTO "draws" VALUES(15,2,2,3,41,21);
INSERT INTO "draws" VALUES(15,2,2,4,95,37);
INSERT INTO "draws" VALUES(15,2,2,5,8,8);
INSERT INTO "draws" VALUES(15,2,2,6,58,20);
INSERT INTO "draws" VALUES(15,2,2,7,81,41);
INSERT INTO "draws" VALUES(15,2,2,8,14,5);
INSERT INTO "draws" VALUES(15,2,2,9,124,52);
INSERT INTO "draws" VALUES(15,2,2,10,83,34);
INSERT INTO "draws" VALUES(15,2,2,11,52,23);
INSERT INTO "draws" VALUES(15,2,2,12,20,2);
INSERT INTO "draws" VALUES(15,2,2,13,94,36);
INSERT INTO "draws" VALUES(15,2,2,14,72,25);
INSERT INTO "draws" VALUES(15,2,2,15,131,65);
INSERT INTO "draws" VALUES(15,2,2,16,128,65);
INSERT INTO "draws" VALUES(15,2,2,17,26,8);
INSERT INTO "draws" VALUES(15,2,2,18,48,19);
INSERT INTO "draws" VALUES(15,2,2,19,1,1);
INSERT INTO "draws" VALUES(15,2,2,20,15,6);
INSERT INTO "draws" VALUES(15,2,2,21,108,41);
INSERT INTO "draws" VALUES(15,2,3,1,38,18);
INSERT INTO "draws" VALUES(15,2,3,2,107,40);
INSERT INTO "draws" VALUES(15,2,3,3,86,37);
INSERT INTO "draws" VALUES(15,2,3,4,76,36);
INSERT INTO "draws" VALUES(15,2,3,5,35,8);
INSERT INTO "draws" VALUES(15,2,3,6,120,52);
INSERT INTO "draws" VALUES(15,2,3,7,10,1);
INSERT INTO "draws" VALUES(15,2,3,8,68,21);
INSERT INTO "draws" VALUES(15,2,3,9,65,18);
INSERT INTO "draws" VALUES(15,2,3,10,16,7);
INSERT INTO "draws" VALUES(15,2,3,11,102,35);
INSERT INTO "draws" VALUES(15,2,3,12,90,41);
INSERT INTO "draws" VALUES(15,2,3,13,30,3);
INSERT INTO "draws" VALUES(15,2,3,14,75,35);
INSERT INTO "draws" VALUES(15,2,3,15,142,NULL);
INSERT INTO "draws" VALUES(15,2,3,16,12,3);
INSERT INTO "draws" VALUES(15,2,3,17,110,50);
INSERT INTO "draws" VALUES(15,2,3,18,91,33);
INSERT INTO "draws" VALUES(15,2,3,19,44,24);
INSERT INTO "draws" VALUES(15,2,4,1,87,38);
INSERT INTO "draws" VALUES(15,2,4,2,143,NULL);
INSERT INTO "draws" VALUES(15,2,4,3,129,66);
INSERT INTO "draws" VALUES(15,2,4,4,85,36);
INSERT INTO "draws" VALUES(15,2,4,5,113,49);
INSERT INTO "draws" VALUES(15,2,4,6,106,39);
INSERT INTO "draws" VALUES(15,2,4,7,97,39);
INSERT INTO "draws" VALUES(15,2,4,8,80,40);
INSERT INTO "draws" VALUES(15,2,4,9,135,66);
INSERT INTO "draws" VALUES(15,2,4,10,18,9);
INSERT INTO "draws" VALUES(15,2,4,11,67,20);
INSERT INTO "draws" VALUES(15,2,4,12,9,9);
INSERT INTO "draws" VALUES(15,2,4,13,22,4);
INSERT INTO "draws" VALUES(15,2,4,14,130,67);
INSERT INTO "draws" VALUES(15,2,4,15,57,19);
INSERT INTO "draws" VALUES(15,2,4,16,82,33);
INSERT INTO "draws" VALUES(15,2,4,17,4,4);
INSERT INTO "draws" VALUES(15,2,4,18,23,5);
INSERT INTO "draws" VALUES(15,2,4,19,37,17);
INSERT INTO "draws" VALUES(15,2,4,20,64,17);
CREATE TABLE hand_counts (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	counter TEXT NOT NULL, 
	amount INTEGER NOT NULL, 
	CONSTRAINT pk_hand_counts PRIMARY KEY (run_id, round_no, seat, counter), 
	CONSTRAINT fk_hand_counts_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "hand_counts" VALUES(6,1,1,'chips',2);
INSERT INTO "hand_counts" VALUES(6,1,2,'chips',-2);
INSERT INTO "hand_counts" VALUES(6,2,1,'chips',-1);
INSERT INTO "hand_counts" VALUES(6,2,2,'chips',1);
INSERT INTO "hand_counts" VALUES(10,1,2,'points',1);
INSERT INTO "hand_counts" VALUES(10,2,2,'points',1);
INSERT INTO "hand_counts" VALUES(10,3,1,'points',10);
INSERT INTO "hand_counts" VALUES(10,3,2,'points',1);
INSERT INTO "hand_counts" VALUES(11,1,2,'tricks',2);
INSERT INTO "hand_counts" VALUES(11,1,4,'tricks',2);
INSERT INTO "hand_counts" VALUES(11,2,2,'tricks',2);
INSERT INTO "hand_counts" VALUES(11,2,4,'tricks',2);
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
INSERT INTO "hands" VALUES(1,1,1,26,2,0,'tie');
INSERT INTO "hands" VALUES(1,1,2,26,3,0,'tie');
INSERT INTO "hands" VALUES(1,2,1,24,3,0,'win');
INSERT INTO "hands" VALUES(1,2,2,36,5,1,'loss');
INSERT INTO "hands" VALUES(2,1,1,25,3,0,'loss');
INSERT INTO "hands" VALUES(2,1,2,29,3,0,'win');
INSERT INTO "hands" VALUES(2,2,1,23,2,0,'loss');
INSERT INTO "hands" VALUES(2,2,2,27,4,0,'win');
INSERT INTO "hands" VALUES(2,3,1,21,3,0,'loss');
INSERT INTO "hands" VALUES(2,3,2,31,4,0,'win');
INSERT INTO "hands" VALUES(2,4,1,29,3,0,'win');
INSERT INTO "hands" VALUES(2,4,2,34,5,1,'loss');
INSERT INTO "hands" VALUES(3,1,1,14,2,0,'loss');
INSERT INTO "hands" VALUES(3,1,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(3,2,1,14,3,0,'win');
INSERT INTO "hands" VALUES(3,2,2,22,3,1,NULL);
INSERT INTO "hands" VALUES(3,3,1,15,2,0,'win');
INSERT INTO "hands" VALUES(3,3,2,23,4,1,NULL);
INSERT INTO "hands" VALUES(3,4,1,14,3,0,'win');
INSERT INTO "hands" VALUES(3,4,2,23,5,1,NULL);
INSERT INTO "hands" VALUES(3,5,1,23,3,1,'loss');
INSERT INTO "hands" VALUES(3,5,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(3,6,1,24,3,1,'loss');
INSERT INTO "hands" VALUES(3,6,2,14,2,0,NULL);
INSERT INTO "hands" VALUES(3,7,1,21,2,0,'win');
INSERT INTO "hands" VALUES(3,7,2,12,2,0,NULL);
INSERT INTO "hands" VALUES(3,8,1,20,2,0,'tie');
INSERT INTO "hands" VALUES(3,8,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(3,9,1,21,2,0,'win');
INSERT INTO "hands" VALUES(3,9,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(3,10,1,20,2,0,'tie');
INSERT INTO "hands" VALUES(3,10,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(3,11,1,18,2,0,'loss');
INSERT INTO "hands" VALUES(3,11,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(3,12,1,23,3,1,'loss');
INSERT INTO "hands" VALUES(3,12,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(4,1,1,5,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,1,2,5,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,1,3,5,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,1,4,5,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,1,5,5,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,1,6,5,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,1,7,13,1,NULL,'win');
INSERT INTO "hands" VALUES(4,1,8,5,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,2,1,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,2,2,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,2,3,12,1,NULL,'win');
INSERT INTO "hands" VALUES(4,2,4,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,2,5,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,2,6,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,2,7,12,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,2,8,4,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,1,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,2,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,3,11,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,4,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,5,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,6,3,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,7,7,5,NULL,'loss');
INSERT INTO "hands" VALUES(4,3,8,15,4,NULL,'win');
INSERT INTO "hands" VALUES(4,4,1,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,4,2,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,4,3,10,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,4,4,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,4,5,10,1,NULL,'win');
INSERT INTO "hands" VALUES(4,4,6,2,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,4,7,6,1,NULL,'loss');
INSERT INTO "hands" VALUES(4,4,8,14,1,NULL,'loss');
INSERT INTO "hands" VALUES(5,1,1,0,20,NULL,'win');
INSERT INTO "hands" VALUES(5,1,2,6,17,NULL,'loss');
INSERT INTO "hands" VALUES(5,1,3,12,17,NULL,'loss');
INSERT INTO "hands" VALUES(6,1,1,3,1,NULL,'win');
INSERT INTO "hands" VALUES(6,1,2,1,1,NULL,'loss');
INSERT INTO "hands" VALUES(6,2,1,1,1,NULL,'loss');
INSERT INTO "hands" VALUES(6,2,2,2,1,NULL,'win');
INSERT INTO "hands" VALUES(7,1,1,14,2,0,'loss');
INSERT INTO "hands" VALUES(7,1,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(7,2,1,16,3,0,'loss');
INSERT INTO "hands" VALUES(7,2,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(7,3,1,15,2,0,'win');
INSERT INTO "hands" VALUES(7,3,2,23,4,1,NULL);
INSERT INTO "hands" VALUES(7,4,1,12,3,0,'win');
INSERT INTO "hands" VALUES(7,4,2,25,5,1,NULL);
INSERT INTO "hands" VALUES(7,5,1,23,3,1,'loss');
INSERT INTO "hands" VALUES(7,5,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(7,6,1,18,3,0,'loss');
INSERT INTO "hands" VALUES(7,6,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(7,7,1,21,2,0,'win');
INSERT INTO "hands" VALUES(7,7,2,12,2,0,NULL);
INSERT INTO "hands" VALUES(7,8,1,18,2,0,'loss');
INSERT INTO "hands" VALUES(7,8,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(7,9,1,15,2,0,'loss');
INSERT INTO "hands" VALUES(7,9,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(7,10,1,18,2,0,'win');
INSERT INTO "hands" VALUES(7,10,2,24,4,1,NULL);
INSERT INTO "hands" VALUES(7,11,1,20,3,0,'win');
INSERT INTO "hands" VALUES(7,11,2,22,3,1,NULL);
INSERT INTO "hands" VALUES(7,12,1,20,2,0,'win');
INSERT INTO "hands" VALUES(7,12,2,17,3,0,NULL);
INSERT INTO "hands" VALUES(7,13,1,21,3,0,'win');
INSERT INTO "hands" VALUES(7,13,2,17,4,0,NULL);
INSERT INTO "hands" VALUES(7,14,1,21,2,0,'win');
INSERT INTO "hands" VALUES(7,14,2,14,2,0,NULL);
INSERT INTO "hands" VALUES(7,15,1,17,4,0,'loss');
INSERT INTO "hands" VALUES(7,15,2,18,3,0,NULL);
INSERT INTO "hands" VALUES(7,16,1,16,2,0,'loss');
INSERT INTO "hands" VALUES(7,16,2,14,2,0,NULL);
INSERT INTO "hands" VALUES(7,17,1,19,3,0,'loss');
INSERT INTO "hands" VALUES(7,17,2,21,2,0,NULL);
INSERT INTO "hands" VALUES(7,18,1,17,3,0,'win');
INSERT INTO "hands" VALUES(7,18,2,25,3,1,NULL);
INSERT INTO "hands" VALUES(7,19,1,21,3,0,'win');
INSERT INTO "hands" VALUES(7,19,2,19,3,0,NULL);
INSERT INTO "hands" VALUES(7,20,1,16,3,0,'loss');
INSERT INTO "hands" VALUES(7,20,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(7,21,1,17,4,0,'loss');
INSERT INTO "hands" VALUES(7,21,2,18,3,0,NULL);
INSERT INTO "hands" VALUES(7,22,1,20,2,0,'win');
INSERT INTO "hands" VALUES(7,22,2,25,3,1,NULL);
INSERT INTO "hands" VALUES(7,23,1,18,3,0,'win');
INSERT INTO "hands" VALUES(7,23,2,26,3,1,NULL);
INSERT INTO "hands" VALUES(7,24,1,12,2,0,'loss');
INSERT INTO "hands" VALUES(7,24,2,17,3,0,NULL);
INSERT INTO "hands" VALUES(7,25,1,19,4,0,'win');
INSERT INTO "hands" VALUES(7,25,2,18,2,0,NULL);
INSERT INTO "hands" VALUES(7,26,1,23,3,1,'loss');
INSERT INTO "hands" VALUES(7,26,2,12,2,0,NULL);
INSERT INTO "hands" VALUES(7,27,1,14,2,0,'win');
INSERT INTO "hands" VALUES(7,27,2,24,3,1,NULL);
INSERT INTO "hands" VALUES(7,28,1,20,4,0,'tie');
INSERT INTO "hands" VALUES(7,28,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(7,29,1,24,3,1,'loss');
INSERT INTO "hands" VALUES(7,29,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(7,30,1,17,2,0,'tie');
INSERT INTO "hands" VALUES(7,30,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(8,1,1,18,2,0,'win');
INSERT INTO "hands" VALUES(8,1,2,23,3,1,NULL);
INSERT INTO "hands" VALUES(8,2,1,17,2,0,'loss');
INSERT INTO "hands" VALUES(8,2,2,21,3,0,NULL);
INSERT INTO "hands" VALUES(8,3,1,14,2,0,'loss');
INSERT INTO "hands" VALUES(8,3,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(8,4,1,26,4,1,'loss');
INSERT INTO "hands" VALUES(8,4,2,23,3,1,NULL);
INSERT INTO "hands" VALUES(9,1,1,19,6,0,'loss');
INSERT INTO "hands" VALUES(9,1,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(9,2,1,20,2,0,'loss');
INSERT INTO "hands" VALUES(9,2,2,21,3,0,NULL);
INSERT INTO "hands" VALUES(9,3,1,19,3,0,'win');
INSERT INTO "hands" VALUES(9,3,2,22,4,1,NULL);
INSERT INTO "hands" VALUES(9,4,1,19,2,0,'tie');
INSERT INTO "hands" VALUES(9,4,2,19,3,0,NULL);
INSERT INTO "hands" VALUES(9,5,1,19,2,0,'loss');
INSERT INTO "hands" VALUES(9,5,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(9,6,1,16,2,0,'loss');
INSERT INTO "hands" VALUES(9,6,2,15,2,0,NULL);
INSERT INTO "hands" VALUES(9,7,1,18,3,0,'loss');
INSERT INTO "hands" VALUES(9,7,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(9,8,1,20,4,0,'win');
INSERT INTO "hands" VALUES(9,8,2,19,2,0,NULL);
INSERT INTO "hands" VALUES(9,9,1,17,2,0,'win');
INSERT INTO "hands" VALUES(9,9,2,25,3,1,NULL);
INSERT INTO "hands" VALUES(9,10,1,18,3,0,'loss');
INSERT INTO "hands" VALUES(9,10,2,20,3,0,NULL);
INSERT INTO "hands" VALUES(9,11,1,18,2,0,'tie');
INSERT INTO "hands" VALUES(9,11,2,18,3,0,NULL);
INSERT INTO "hands" VALUES(9,12,1,20,2,0,'loss');
INSERT INTO "hands" VALUES(9,12,2,21,2,0,NULL);
INSERT INTO "hands" VALUES(10,1,1,0,0,NULL,'win');
INSERT INTO "hands" VALUES(10,1,2,1,0,NULL,'loss');
INSERT INTO "hands" VALUES(10,2,1,0,0,NULL,'win');
INSERT INTO "hands" VALUES(10,2,2,1,0,NULL,'loss');
INSERT INTO "hands" VALUES(10,3,1,10,0,NULL,'loss');
INSERT INTO "hands" VALUES(10,3,2,1,0,NULL,'win');
INSERT INTO "hands" VALUES(11,1,1,NULL,2,NULL,'loss');
INSERT INTO "hands" VALUES(11,1,2,NULL,2,NULL,'win');
INSERT INTO "hands" VALUES(11,1,3,NULL,2,NULL,'loss');
INSERT INTO "hands" VALUES(11,1,4,NULL,2,NULL,'win');
INSERT INTO "hands" VALUES(11,2,1,NULL,2,NULL,'loss');
INSERT INTO "hands" VALUES(11,2,2,NULL,2,NULL,'win');
INSERT INTO "hands" VALUES(11,2,3,NULL,2,NULL,'loss');
INSERT INTO "hands" VALUES(11,2,4,NULL,2,NULL,'win');
INSERT INTO "hands" VALUES(12,1,1,NULL,0,NULL,'win');
INSERT INTO "hands" VALUES(12,1,2,NULL,0,NULL,'loss');
INSERT INTO "hands" VALUES(12,2,1,NULL,0,NULL,'loss');
INSERT INTO "hands" VALUES(12,2,2,NULL,0,NULL,'win');
INSERT INTO "hands" VALUES(12,3,1,NULL,0,NULL,'loss');
INSERT INTO "hands" VALUES(12,3,2,NULL,0,NULL,'win');
INSERT INTO "hands" VALUES(13,1,1,18,2,0,'win');
INSERT INTO "hands" VALUES(13,1,2,23,3,1,NULL);
INSERT INTO "hands" VALUES(13,2,1,17,2,0,'loss');
INSERT INTO "hands" VALUES(13,2,2,21,3,0,NULL);
INSERT INTO "hands" VALUES(13,3,1,14,2,0,'loss');
INSERT INTO "hands" VALUES(13,3,2,17,2,0,NULL);
INSERT INTO "hands" VALUES(13,4,1,16,3,0,'win');
INSERT INTO "hands" VALUES(13,4,2,25,3,1,NULL);
INSERT INTO "hands" VALUES(13,5,1,22,3,1,'loss');
INSERT INTO "hands" VALUES(13,5,2,12,2,0,NULL);
INSERT INTO "hands" VALUES(13,6,1,17,3,0,'loss');
INSERT INTO "hands" VALUES(13,6,2,18,3,0,NULL);
INSERT INTO "hands" VALUES(13,7,1,22,4,1,'loss');
INSERT INTO "hands" VALUES(13,7,2,12,2,0,NULL);
INSERT INTO "hands" VALUES(13,8,1,20,2,0,'win');
INSERT INTO "hands" VALUES(13,8,2,17,3,0,NULL);
INSERT INTO "hands" VALUES(13,9,1,14,3,0,'loss');
INSERT INTO "hands" VALUES(13,9,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(13,10,1,21,3,0,'win');
INSERT INTO "hands" VALUES(13,10,2,20,2,0,NULL);
INSERT INTO "hands" VALUES(13,11,1,18,3,0,'win');
INSERT INTO "hands" VALUES(13,11,2,26,3,1,NULL);
INSERT INTO "hands" VALUES(13,12,1,12,3,0,'loss');
INSERT INTO "hands" VALUES(13,12,2,21,3,0,NULL);
INSERT INTO "hands" VALUES(14,1,1,5,17,NULL,'loss');
INSERT INTO "hands" VALUES(14,1,2,6,17,NULL,'loss');
INSERT INTO "hands" VALUES(14,1,3,0,20,NULL,'win');
INSERT INTO "hands" VALUES(14,2,1,4,17,NULL,'win');
INSERT INTO "hands" VALUES(14,2,2,2,20,NULL,'loss');
INSERT INTO "hands" VALUES(14,2,3,0,17,NULL,'win');
INSERT INTO "hands" VALUES(15,1,1,-1,24,NULL,'win');
INSERT INTO "hands" VALUES(15,1,2,0,31,NULL,'loss');
INSERT INTO "hands" VALUES(15,1,3,0,24,NULL,'loss');
INSERT INTO "hands" VALUES(15,1,4,1,22,NULL,'loss');
INSERT INTO "hands" VALUES(15,2,1,-1,23,NULL,'win');
INSERT INTO "hands" VALUES(15,2,2,1,21,NULL,'loss');
INSERT INTO "hands" VALUES(15,2,3,0,19,NULL,'loss');
INSERT INTO "hands" VALUES(15,2,4,5,20,NULL,'loss');
CREATE TABLE log_readings (
	log_id INTEGER NOT NULL, 
	file TEXT NOT NULL, 
	seed INTEGER NOT NULL, 
	total_rounds INTEGER NOT NULL, 
	error_cents DOUBLE NOT NULL, 
	percentile DOUBLE NOT NULL, 
	CONSTRAINT pk_log_readings PRIMARY KEY (log_id), 
	CONSTRAINT fk_log_readings_session_logs FOREIGN KEY(log_id) REFERENCES session_logs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "log_readings" VALUES(1,'log.csv',0,10000,2.18052651055850205022e+05,5.06437895816679750637e-01);
CREATE TABLE log_sessions (
	log_id INTEGER NOT NULL, 
	session_no INTEGER NOT NULL, 
	date TEXT, 
	hours DOUBLE NOT NULL, 
	rounds INTEGER NOT NULL, 
	result_cents INTEGER NOT NULL, 
	overrides JSON NOT NULL, 
	notes JSON NOT NULL, 
	expected_cents DOUBLE NOT NULL, 
	variance DOUBLE NOT NULL, 
	CONSTRAINT pk_log_sessions PRIMARY KEY (log_id, session_no), 
	CONSTRAINT fk_log_sessions_session_logs FOREIGN KEY(log_id) REFERENCES session_logs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "log_sessions" VALUES(1,1,'2026-03-01',30.5,3050,-42000,'{}','{"casino": "Riverside"}',8387.5,2311038184.375);
INSERT INTO "log_sessions" VALUES(1,2,'2026-03-08',220.0,22000,115050,'{}','{"casino": "Quay"}',60500.0,16669783625.0);
CREATE TABLE log_standings (
	log_id INTEGER NOT NULL, 
	value DOUBLE NOT NULL, 
	is_leader BOOLEAN NOT NULL, 
	strategy_hash TEXT, 
	CONSTRAINT pk_log_standings PRIMARY KEY (log_id), 
	CONSTRAINT fk_log_standings_session_logs FOREIGN KEY(log_id) REFERENCES session_logs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "log_standings" VALUES(1,2.91616766467065868795e+00,1,'3ec7180ce7acf6d9fb11d9e0c3208ee942f4c15cc39b5a5f72ee01bc30e951f6');
CREATE TABLE log_tags (
	log_id INTEGER NOT NULL, 
	tag TEXT NOT NULL, 
	CONSTRAINT pk_log_tags PRIMARY KEY (log_id, tag), 
	CONSTRAINT fk_log_tags_session_logs FOREIGN KEY(log_id) REFERENCES session_logs (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "log_tags" VALUES(1,'real');
CREATE TABLE mahjong_hands (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	concealed TEXT NOT NULL, 
	melds TEXT NOT NULL, 
	turns INTEGER NOT NULL, 
	turns_to_ready INTEGER, 
	won_by TEXT, 
	dealt_in BOOLEAN NOT NULL, 
	CONSTRAINT pk_mahjong_hands PRIMARY KEY (run_id, round_no, seat), 
	CONSTRAINT fk_mahjong_hands_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "mahjong_hands" VALUES(15,1,1,'456789p 66z','111z 123m',14,8,'discard',0);
INSERT INTO "mahjong_hands" VALUES(15,1,2,'12344m 89p 678s','3333z',13,7,NULL,0);
INSERT INTO "mahjong_hands" VALUES(15,1,3,'23777m 22456p','567s',11,5,NULL,1);
INSERT INTO "mahjong_hands" VALUES(15,1,4,'1146s 277z','345p 666m',11,NULL,NULL,0);
INSERT INTO "mahjong_hands" VALUES(15,2,1,'234666s 11z','789s 888p',10,8,'discard',0);
INSERT INTO "mahjong_hands" VALUES(15,2,2,'88m 79p 459s 555z','345p',8,NULL,NULL,1);
INSERT INTO "mahjong_hands" VALUES(15,2,3,'22p 34589s','123m 678m',7,7,NULL,0);
INSERT INTO "mahjong_hands" VALUES(15,2,4,'59m 113p 14s 167z','444m',7,NULL,NULL,0);
CREATE TABLE mahjong_moves (
	run_id INTEGER NOT NULL, 
	round_no INTEGER NOT NULL, 
	move_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	action TEXT NOT NULL, 
	tile TEXT NOT NULL, 
	meld TEXT, 
	CONSTRAINT pk_mahjong_moves PRIMARY KEY (run_id, round_no, move_no), 
	CONSTRAINT fk_mahjong_moves_hands FOREIGN KEY(run_id, round_no, seat) REFERENCES hands (run_id, round_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "mahjong_moves" VALUES(15,1,1,1,'discard','4z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,2,2,'draw','3p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,3,2,'discard','4z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,4,3,'draw','5p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,5,3,'discard','5m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,6,4,'draw','8m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,7,4,'discard','8p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,8,1,'draw','4z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,9,1,'discard','4z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,10,2,'draw','1f',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,11,2,'replacement','6s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,12,2,'discard','1z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,13,1,'pung','1z','111z');
INSERT INTO "mahjong_moves" VALUES(15,1,14,1,'discard','5z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,15,2,'draw','4m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,16,2,'discard','3p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,17,3,'draw','9s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,18,3,'discard','1s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,19,4,'draw','7z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,20,4,'discard','9s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,21,1,'draw','6z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,22,1,'discard','7z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,23,2,'draw','7f',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,24,2,'replacement','9p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,25,2,'discard','6p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,26,3,'draw','5p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,27,3,'discard','5p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,28,4,'chow','5p','345p');
INSERT INTO "mahjong_moves" VALUES(15,1,29,4,'discard','2m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,30,1,'chow','2m','123m');
INSERT INTO "mahjong_moves" VALUES(15,1,31,1,'discard','1p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,32,2,'draw','5s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,33,2,'discard','2z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,34,3,'draw','4p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,35,3,'discard','4p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,36,4,'draw','2z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,37,4,'discard','5s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,38,1,'draw','9m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,39,1,'discard','9m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,40,2,'draw','6s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,41,2,'discard','6s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,42,3,'chow','6s','567s');
INSERT INTO "mahjong_moves" VALUES(15,1,43,3,'discard','9s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,44,4,'draw','1s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,45,4,'discard','5p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,46,1,'draw','3z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,47,1,'discard','3z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,48,2,'pung','3z','333z');
INSERT INTO "mahjong_moves" VALUES(15,1,49,2,'discard','7z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,50,3,'draw','9s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,51,3,'discard','9s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,52,4,'draw','6m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,53,4,'discard','2m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,54,1,'draw','7p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,55,1,'discard','5m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,56,2,'draw','3z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,57,2,'added kong','3z','3333z');
INSERT INTO "mahjong_moves" VALUES(15,1,58,2,'replacement','7s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,59,2,'discard','4s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,60,3,'draw','2z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,61,3,'discard','2z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,62,4,'draw','7m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,63,4,'discard','5z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,64,1,'draw','8p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,65,1,'discard','8p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,66,2,'draw','8s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,67,2,'discard','5s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,68,3,'draw','5z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,69,3,'discard','5z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,70,4,'draw','6s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,71,4,'discard','8m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,72,1,'draw','1p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,73,1,'discard','1p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,74,2,'draw','1z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,75,2,'discard','1z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,76,3,'draw','8s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,77,3,'discard','8s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,78,4,'draw','2s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,79,4,'discard','7m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,80,1,'draw','2p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,81,1,'discard','2p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,82,2,'draw','8s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,83,2,'discard','8s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,84,3,'draw','3m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,85,3,'discard','3m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,86,4,'draw','7z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,87,4,'discard','2s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,88,1,'draw','8m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,89,1,'discard','8m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,90,2,'draw','6m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,91,2,'discard','6m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,92,4,'pung','6m','666m');
INSERT INTO "mahjong_moves" VALUES(15,1,93,4,'discard','6z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,94,1,'draw','8m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,95,1,'discard','8m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,96,2,'draw','9m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,97,2,'discard','9m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,98,3,'draw','9p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,99,3,'discard','9p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,1,100,1,'win','9p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,1,1,'discard','4m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,2,2,'draw','5z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,3,2,'discard','5m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,4,3,'draw','3s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,5,3,'discard','5p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,6,4,'draw','3p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,7,4,'discard','7s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,8,1,'chow','7s','789s');
INSERT INTO "mahjong_moves" VALUES(15,2,9,1,'discard','3p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,10,2,'chow','3p','345p');
INSERT INTO "mahjong_moves" VALUES(15,2,11,2,'discard','4z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,12,3,'draw','6f',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,13,3,'replacement','3m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,14,3,'discard','3s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,15,4,'draw','1s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,16,4,'discard','6z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,17,1,'draw','5m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,18,1,'discard','5m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,19,2,'draw','5z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,20,2,'discard','9s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,21,3,'draw','2z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,22,3,'discard','2z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,23,4,'draw','4m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,24,4,'discard','4p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,25,1,'draw','4m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,26,1,'discard','4m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,27,4,'pung','4m','444m');
INSERT INTO "mahjong_moves" VALUES(15,2,28,4,'discard','8s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,29,1,'draw','6s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,30,1,'discard','2z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,31,2,'draw','8m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,32,2,'discard','2m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,33,3,'chow','2m','123m');
INSERT INTO "mahjong_moves" VALUES(15,2,34,3,'discard','3m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,35,4,'draw','5m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,36,4,'discard','7s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,37,1,'draw','6m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,38,1,'discard','6m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,39,2,'draw','3p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,40,2,'discard','3p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,41,3,'draw','1s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,42,3,'discard','1s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,43,4,'draw','1p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,44,4,'discard','9m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,45,1,'draw','1p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,46,1,'discard','1p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,47,2,'draw','1m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,48,2,'discard','1m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,49,3,'draw','8p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,50,3,'discard','8p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,51,1,'pung','8p','888p');
INSERT INTO "mahjong_moves" VALUES(15,2,52,1,'discard','6p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,53,2,'draw','6m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,54,2,'discard','6m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,55,3,'chow','6m','678m');
INSERT INTO "mahjong_moves" VALUES(15,2,56,3,'discard','4z',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,57,4,'draw','1p',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,58,4,'discard','6s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,59,1,'draw','3m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,60,1,'discard','3m',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,61,2,'draw','9s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,62,2,'discard','2s',NULL);
INSERT INTO "mahjong_moves" VALUES(15,2,63,1,'win','2s',NULL);
CREATE TABLE marking_parts (
	marking_id INTEGER NOT NULL, 
	student_no INTEGER NOT NULL, 
	part_no INTEGER NOT NULL, 
	part TEXT NOT NULL, 
	score DOUBLE NOT NULL, 
	max_score DOUBLE NOT NULL, 
	status TEXT NOT NULL, 
	reason TEXT, 
	got TEXT, 
	CONSTRAINT pk_marking_parts PRIMARY KEY (marking_id, student_no, part_no), 
	CONSTRAINT fk_marking_parts_marking_students FOREIGN KEY(marking_id, student_no) REFERENCES marking_students (marking_id, student_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "marking_parts" VALUES(1,1,1,'start-up',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,1,2,'dealing',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,1,3,'word-values',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,1,4,'symbols',15.0,15.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,1,5,'hitting',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,1,6,'results',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,1,7,'last-round',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,1,8,'tally',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,1,9,'analysis',15.0,15.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,1,10,'extra-credit',0.5,0.5,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,2,1,'start-up',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,2,2,'dealing',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,2,3,'word-values',0.0,10.0,'wrong','immediately has 5 vowels and 6 other letters (y is no vowel): 5 x 2 + 6 = 16, and 16 mod 16 + 1 = 1.','Kim: immediately (2), meteorologist (4), compass (10), 13. TOTAL: 29.');
INSERT INTO "marking_parts" VALUES(1,2,4,'symbols',15.0,15.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,2,5,'hitting',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,2,6,'results',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,2,7,'last-round',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,2,8,'tally',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,2,9,'analysis',15.0,15.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,2,10,'extra-credit',0.5,0.5,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(1,3,1,'start-up',0.0,10.0,'not-shown','No work was found: it holds ''cy.pdf'', and no program.',NULL);
INSERT INTO "marking_parts" VALUES(1,3,2,'dealing',0.0,10.0,'not-shown','The output has none of it.',NULL);
INSERT INTO "marking_parts" VALUES(1,3,3,'word-values',0.0,10.0,'not-shown','The output has none of it.',NULL);
INSERT INTO "marking_parts" VALUES(1,3,4,'symbols',0.0,15.0,'not-shown','The output has none of it.',NULL);
INSERT INTO "marking_parts" VALUES(1,3,5,'hitting',0.0,10.0,'not-shown','The output has none of it.',NULL);
INSERT INTO "marking_parts" VALUES(1,3,6,'results',0.0,10.0,'not-shown','The output has none of it.',NULL);
INSERT INTO "marking_parts" VALUES(1,3,7,'last-round',0.0,10.0,'not-shown','The output has none of it.',NULL);
INSERT INTO "marking_parts" VALUES(1,3,8,'tally',0.0,10.0,'not-shown','The output has none of it.',NULL);
INSERT INTO "marking_parts" VALUES(1,3,9,'analysis',0.0,15.0,'not-shown','The output has none of it.',NULL);
INSERT INTO "marking_parts" VALUES(1,3,10,'extra-credit',0.0,0.5,'not-shown','The averages by kind: The output has none of it. The list of words: The output has none of it.',NULL);
INSERT INTO "marking_parts" VALUES(2,1,1,'start-up',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,1,2,'dealing',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,1,3,'word-values',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,1,4,'symbols',0.0,0.0,'untested','This deck does not test it.',NULL);
INSERT INTO "marking_parts" VALUES(2,1,5,'hitting',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,1,6,'results',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,1,7,'last-round',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,1,8,'tally',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,1,9,'analysis',15.0,15.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,1,10,'extra-credit',0.5,0.5,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,2,1,'start-up',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,2,2,'dealing',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,2,3,'word-values',0.0,10.0,'wrong','yes has 1 vowel and 2 other letters (y is no vowel): 1 x 2 + 2 = 4, and 4 mod 16 + 1 = 5.','B: yes (6). TOTAL: 6.');
INSERT INTO "marking_parts" VALUES(2,2,4,'symbols',0.0,0.0,'untested','This deck does not test it.',NULL);
INSERT INTO "marking_parts" VALUES(2,2,5,'hitting',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,2,6,'results',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,2,7,'last-round',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,2,8,'tally',10.0,10.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,2,9,'analysis',15.0,15.0,'right',NULL,NULL);
INSERT INTO "marking_parts" VALUES(2,2,10,'extra-credit',0.25,0.5,'not-shown','The list of words: The output has none of it.',NULL);
CREATE TABLE marking_standings (
	marking_id INTEGER NOT NULL, 
	student_no INTEGER NOT NULL, 
	rank INTEGER NOT NULL, 
	is_leader BOOLEAN NOT NULL, 
	CONSTRAINT pk_marking_standings PRIMARY KEY (marking_id, student_no), 
	CONSTRAINT fk_marking_standings_marking_students FOREIGN KEY(marking_id, student_no) REFERENCES marking_students (marking_id, student_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "marking_standings" VALUES(1,1,1,1);
INSERT INTO "marking_standings" VALUES(1,2,2,0);
INSERT INTO "marking_standings" VALUES(1,3,3,0);
INSERT INTO "marking_standings" VALUES(2,1,1,1);
INSERT INTO "marking_standings" VALUES(2,2,2,0);
CREATE TABLE marking_students (
	marking_id INTEGER NOT NULL, 
	student_no INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	student_id TEXT, 
	file TEXT NOT NULL, 
	source_hash TEXT, 
	score DOUBLE, 
	max_score DOUBLE, 
	extra_credit_score DOUBLE, 
	matches BOOLEAN, 
	trouble TEXT, 
	cause TEXT, 
	hint TEXT, 
	reason TEXT, 
	details JSON, 
	CONSTRAINT pk_marking_students PRIMARY KEY (marking_id, student_no), 
	CONSTRAINT fk_marking_students_markings FOREIGN KEY(marking_id) REFERENCES markings (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "marking_students" VALUES(1,1,'ann',NULL,'class/ann.py','f3152ed003504361fb77e1984527a7ef449c37895f58ad93ea271c4fa8d3adcd',100.0,100.0,0.5,1,NULL,NULL,NULL,NULL,'{"extra_credit": ["averages-by-kind", "word-list"], "line": null, "round": null, "player": null, "expected": null, "got": null, "slips": [], "hint_fails_at": null, "deck": null, "players": null, "arguments": null, "errors": null, "tests": 77, "passed": 77, "failed": 0, "seed": 1, "command": "jackblack-db check --auto --seed 1"}');
INSERT INTO "marking_students" VALUES(1,2,'bob',NULL,'class/bob.py','9dc2ddeca0d71075f8892fb44a06a3cdbb3995b291bf12bff58cf75ee61337ce',90.0,100.0,0.5,0,NULL,'word-value','y as a vowel','facetiously has 5 vowels and 6 other letters (y is no vowel): 5 x 2 + 6 = 16, and 16 mod 16 + 1 = 1.','{"extra_credit": ["averages-by-kind", "word-list"], "line": 6, "round": 1, "player": "Ivy", "expected": "Ivy: 7, facetiously (1). TOTAL: 8.", "got": "Ivy: 7, facetiously (2). TOTAL: 9.", "slips": ["y-as-vowel"], "hint_fails_at": null, "deck": ["N 15", "W facetiously", "N 7", "N 15"], "players": ["Kim 1", "Ivy 7"], "arguments": ["testDeck.data", "testPlayers.data"], "errors": [], "tests": 77, "passed": 35, "failed": 42, "seed": 1, "command": "jackblack-db check --auto --seed 1"}');
INSERT INTO "marking_students" VALUES(1,3,'cy',NULL,'class/cy.pdf','e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855',0.0,100.0,0.0,0,'no-work',NULL,NULL,'No work was found: it holds ''cy.pdf'', and no program.','{"extra_credit": [], "line": null, "round": null, "player": null, "expected": null, "got": null, "slips": [], "hint_fails_at": null, "deck": null, "players": null, "arguments": null, "errors": [], "tests": 77, "passed": 0, "failed": 0, "seed": 1, "command": "jackblack-db check --auto --seed 1"}');
INSERT INTO "marking_students" VALUES(2,1,'ann',NULL,'out/ann.txt','daef145a1997c9886af6658cd15657e9fc0fa045bc091e5cae9c4569bb8aa840',85.0,85.0,0.5,1,NULL,NULL,NULL,NULL,'{"extra_credit": ["averages-by-kind", "word-list"], "line": null, "round": null, "player": null, "expected": null, "got": null, "slips": [], "hint_fails_at": null}');
INSERT INTO "marking_students" VALUES(2,2,'bob',NULL,'out/bob.txt','10f3cc01639cb2a20aa8728bc94cb55112dd6a48c9dcc1403368b10ca1ca9c2c',75.0,85.0,0.25,0,NULL,'word-value','y as a vowel','yes has 1 vowel and 2 other letters (y is no vowel): 1 x 2 + 2 = 4, and 4 mod 16 + 1 = 5.','{"extra_credit": ["averages-by-kind"], "line": 6, "round": 1, "player": "B", "expected": "B: yes (5), 12. TOTAL: 17.", "got": "B: yes (6). TOTAL: 6.", "slips": ["y-as-vowel"], "hint_fails_at": null}');
CREATE TABLE marking_tags (
	marking_id INTEGER NOT NULL, 
	tag TEXT NOT NULL, 
	CONSTRAINT pk_marking_tags PRIMARY KEY (marking_id, tag), 
	CONSTRAINT fk_marking_tags_markings FOREIGN KEY(marking_id) REFERENCES markings (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "marking_tags" VALUES(1,'term1');
CREATE TABLE markings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uid TEXT NOT NULL, 
	created_at TEXT NOT NULL, 
	game TEXT NOT NULL, 
	label TEXT, 
	note TEXT, 
	deck_id INTEGER, 
	deck_source TEXT, 
	seed INTEGER, 
	trials INTEGER NOT NULL, 
	rules JSON NOT NULL, 
	points JSON NOT NULL, 
	settings JSON NOT NULL, 
	command TEXT NOT NULL, 
	version TEXT NOT NULL, 
	CONSTRAINT fk_markings_decks FOREIGN KEY(deck_id) REFERENCES decks (id), 
	CONSTRAINT uq_markings_uid UNIQUE (uid), 
	CONSTRAINT uq_markings_label UNIQUE (label)
);
INSERT INTO "markings" VALUES(1,'0d2c04c4-1f89-42bd-8f03-eb0647a34b32','2027-01-01 03:04:07','jackblack','hw1',NULL,NULL,NULL,1,77,'{"symbols": "mixed", "last_round": "finish"}','{"start-up": 10, "dealing": 10, "word-values": 10, "symbols": 15, "hitting": 10, "results": 10, "last-round": 10, "tally": 10, "analysis": 15, "extra-credit": 0.5}','{"build": null, "run": "as recognised", "time_limit": "5 s", "memory_limit": "1024 MB", "exact": false, "require_extra_credit": false}','jackblack-db check class --auto --seed 1','0.5.0');
INSERT INTO "markings" VALUES(2,'f7493b4c-a626-41ca-bd4d-4a1f354bb803','2027-01-01 03:04:13','jackblack',NULL,NULL,10,'d',NULL,1,'{"symbols": "mixed", "last_round": "finish"}','{"start-up": 10, "dealing": 10, "word-values": 10, "symbols": 15, "hitting": 10, "results": 10, "last-round": 10, "tally": 10, "analysis": 15, "extra-credit": 0.5}','{"players": ["A=5", "B=5"], "exact": false, "require_extra_credit": false}','jackblack-db check out --deck d --player A=5 --player B=5','0.5.0');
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
INSERT INTO "players" VALUES(1,1,'Ann',NULL,'{"strategy": "mine.py", "source": "from limits import LIMIT\n\n\ndef decide(view):\n    return \"hit\" if view.total <= LIMIT else \"stand\"\n", "sha256": "d0b2615370c281009a4d0ef7940d6285976896714917f187cf63089bf904c182", "modules": {"limits.py": "LIMIT = 22\n"}, "modules_sha256": "357fc3c34fdbc6789af11339c3b90c6d5f777b11f1c79c22f42611d2d802f845"}');
INSERT INTO "players" VALUES(1,2,'Bob',25,NULL);
INSERT INTO "players" VALUES(2,1,'Ann',20,NULL);
INSERT INTO "players" VALUES(2,2,'Bob',NULL,'{"strategy": "chase"}');
INSERT INTO "players" VALUES(3,1,'Ann',NULL,'{"bankroll": "1000.00", "bet": "hilo-1.00-5.00", "strategy": "basic"}');
INSERT INTO "players" VALUES(3,2,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(4,1,'Player1',NULL,NULL);
INSERT INTO "players" VALUES(4,2,'Player2',NULL,NULL);
INSERT INTO "players" VALUES(4,3,'Player3',NULL,NULL);
INSERT INTO "players" VALUES(4,4,'Player4',NULL,NULL);
INSERT INTO "players" VALUES(4,5,'Player5',NULL,NULL);
INSERT INTO "players" VALUES(4,6,'Player6',NULL,NULL);
INSERT INTO "players" VALUES(4,7,'Player7',NULL,NULL);
INSERT INTO "players" VALUES(4,8,'Player8',NULL,NULL);
INSERT INTO "players" VALUES(5,1,'Player1',NULL,NULL);
INSERT INTO "players" VALUES(5,2,'Player2',NULL,NULL);
INSERT INTO "players" VALUES(5,3,'Player3',NULL,NULL);
INSERT INTO "players" VALUES(6,1,'Player1',NULL,NULL);
INSERT INTO "players" VALUES(6,2,'Player2',NULL,NULL);
INSERT INTO "players" VALUES(7,1,'Me',NULL,'{"bankroll": "1000.00", "bet": "10.00", "strategy": "plan.toml", "plan": "Zen, 22 index plays, bets +0:1 +2:4", "source": "count = \"zen\"\nindices = \"illustrious\"\n[bets]\n0 = 1\n2 = 4\n"}');
INSERT INTO "players" VALUES(7,2,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(8,1,'Player',NULL,'{"bankroll": "1000.00", "bet": "10.00", "strategy": "basic"}');
INSERT INTO "players" VALUES(8,2,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(9,1,'Me',NULL,'{"bankroll": "1000.00", "bet": "10.00", "strategy": "plan.toml", "plan": "Hi-Lo (2=+1 3=+1 4=+1 5=+1 6=+1 7=+0 8=+0 9=+0 10=-1 A=-1), 2 index plays, bets -1:0 +0:1 +2:4", "source": "tags = {2-6 = 1, 7-9 = 0, 10 = -1, A = -1}\nindices = \"mine.csv\"\n[bets]\n-1 = 0\n0 = 1\n2 = 4\n", "modules": {"mine.csv": "hand,dealer,index,from_index,below_index\ninsurance,A,1,Y,N\nhard 15,10,0,R,H\n"}}');
INSERT INTO "players" VALUES(9,2,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(10,1,'Ann',NULL,'{"strategy": "bold"}');
INSERT INTO "players" VALUES(10,2,'Bob',NULL,'{"strategy": "steady"}');
INSERT INTO "players" VALUES(11,1,'North',NULL,'{"strategy": "careful"}');
INSERT INTO "players" VALUES(11,2,'East',NULL,NULL);
INSERT INTO "players" VALUES(11,3,'South',NULL,NULL);
INSERT INTO "players" VALUES(11,4,'West',NULL,NULL);
INSERT INTO "players" VALUES(12,1,'Player1',NULL,NULL);
INSERT INTO "players" VALUES(12,2,'Player2',NULL,NULL);
INSERT INTO "players" VALUES(13,1,'Me',NULL,'{"bankroll": "900.00", "bet": "5.00", "strategy": "habits.toml", "plan": "Hi-Lo, 22 index plays, bets +1:1 +3:4, estimate deck, rounding nearest, enter 1, leave -1", "source": "indices = \"illustrious\"\nestimate = \"deck\"\nrounding = \"nearest\"\nenter = 1\nleave = -1\n[bets]\n1 = 1\n3 = 4\n"}');
INSERT INTO "players" VALUES(13,2,'Dealer',NULL,NULL);
INSERT INTO "players" VALUES(14,1,'A',NULL,'{"strategy": "greedy"}');
INSERT INTO "players" VALUES(14,2,'B',NULL,'{"strategy": "random"}');
INSERT INTO "players" VALUES(14,3,'C',NULL,'{"strategy": "greedy"}');
INSERT INTO "players" VALUES(15,1,'East',NULL,NULL);
INSERT INTO "players" VALUES(15,2,'South',NULL,NULL);
INSERT INTO "players" VALUES(15,3,'West',NULL,NULL);
INSERT INTO "players" VALUES(15,4,'North',NULL,'{"strategy": "random"}');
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
INSERT INTO "rounds" VALUES(2,2,1);
INSERT INTO "rounds" VALUES(2,3,2);
INSERT INTO "rounds" VALUES(2,4,2);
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
INSERT INTO "rounds" VALUES(4,1,1);
INSERT INTO "rounds" VALUES(4,2,1);
INSERT INTO "rounds" VALUES(4,3,1);
INSERT INTO "rounds" VALUES(4,4,1);
INSERT INTO "rounds" VALUES(5,1,1);
INSERT INTO "rounds" VALUES(6,1,1);
INSERT INTO "rounds" VALUES(6,2,2);
INSERT INTO "rounds" VALUES(7,1,1);
INSERT INTO "rounds" VALUES(7,2,1);
INSERT INTO "rounds" VALUES(7,3,1);
INSERT INTO "rounds" VALUES(7,4,1);
INSERT INTO "rounds" VALUES(7,5,1);
INSERT INTO "rounds" VALUES(7,6,1);
INSERT INTO "rounds" VALUES(7,7,1);
INSERT INTO "rounds" VALUES(7,8,1);
INSERT INTO "rounds" VALUES(7,9,1);
INSERT INTO "rounds" VALUES(7,10,1);
INSERT INTO "rounds" VALUES(7,11,1);
INSERT INTO "rounds" VALUES(7,12,1);
INSERT INTO "rounds" VALUES(7,13,1);
INSERT INTO "rounds" VALUES(7,14,1);
INSERT INTO "rounds" VALUES(7,15,1);
INSERT INTO "rounds" VALUES(7,16,1);
INSERT INTO "rounds" VALUES(7,17,1);
INSERT INTO "rounds" VALUES(7,18,1);
INSERT INTO "rounds" VALUES(7,19,1);
INSERT INTO "rounds" VALUES(7,20,1);
INSERT INTO "rounds" VALUES(7,21,1);
INSERT INTO "rounds" VALUES(7,22,1);
INSERT INTO "rounds" VALUES(7,23,1);
INSERT INTO "rounds" VALUES(7,24,1);
INSERT INTO "rounds" VALUES(7,25,1);
INSERT INTO "rounds" VALUES(7,26,1);
INSERT INTO "rounds" VALUES(7,27,1);
INSERT INTO "rounds" VALUES(7,28,1);
INSERT INTO "rounds" VALUES(7,29,1);
INSERT INTO "rounds" VALUES(7,30,1);
INSERT INTO "rounds" VALUES(8,1,1);
INSERT INTO "rounds" VALUES(8,2,1);
INSERT INTO "rounds" VALUES(8,3,1);
INSERT INTO "rounds" VALUES(8,4,1);
INSERT INTO "rounds" VALUES(9,1,1);
INSERT INTO "rounds" VALUES(9,2,1);
INSERT INTO "rounds" VALUES(9,3,1);
INSERT INTO "rounds" VALUES(9,4,1);
INSERT INTO "rounds" VALUES(9,5,1);
INSERT INTO "rounds" VALUES(9,6,1);
INSERT INTO "rounds" VALUES(9,7,1);
INSERT INTO "rounds" VALUES(9,8,1);
INSERT INTO "rounds" VALUES(9,9,1);
INSERT INTO "rounds" VALUES(9,10,1);
INSERT INTO "rounds" VALUES(9,11,1);
INSERT INTO "rounds" VALUES(9,12,1);
INSERT INTO "rounds" VALUES(10,1,1);
INSERT INTO "rounds" VALUES(10,2,2);
INSERT INTO "rounds" VALUES(10,3,3);
INSERT INTO "rounds" VALUES(11,1,1);
INSERT INTO "rounds" VALUES(11,2,2);
INSERT INTO "rounds" VALUES(12,1,1);
INSERT INTO "rounds" VALUES(12,2,2);
INSERT INTO "rounds" VALUES(12,3,3);
INSERT INTO "rounds" VALUES(13,1,1);
INSERT INTO "rounds" VALUES(13,2,1);
INSERT INTO "rounds" VALUES(13,3,1);
INSERT INTO "rounds" VALUES(13,4,1);
INSERT INTO "rounds" VALUES(13,5,1);
INSERT INTO "rounds" VALUES(13,6,1);
INSERT INTO "rounds" VALUES(13,7,1);
INSERT INTO "rounds" VALUES(13,8,1);
INSERT INTO "rounds" VALUES(13,9,1);
INSERT INTO "rounds" VALUES(13,10,1);
INSERT INTO "rounds" VALUES(13,11,1);
INSERT INTO "rounds" VALUES(13,12,1);
INSERT INTO "rounds" VALUES(14,1,1);
INSERT INTO "rounds" VALUES(14,2,2);
INSERT INTO "rounds" VALUES(15,1,1);
INSERT INTO "rounds" VALUES(15,2,2);
CREATE TABLE run_games (
	run_id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	file TEXT, 
	source TEXT NOT NULL, 
	modules JSON NOT NULL, 
	sha256 TEXT NOT NULL, 
	counters JSON NOT NULL, 
	goal TEXT, 
	house_seats INTEGER NOT NULL, lower_is_better BOOLEAN DEFAULT '0' NOT NULL, teams JSON, 
	CONSTRAINT pk_run_games PRIMARY KEY (run_id), 
	CONSTRAINT fk_run_games_runs FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "run_games" VALUES(6,'Kuhn poker','kuhn.py','"""Kuhn poker: a game with choices and hidden cards. Each trial is one hand.

Both players put in an ante, and get one of three cards. A player may check or bet, and one who
faces a bet may call or fold. If nobody folds, the higher card takes the pot.

Try it:  jackblack-db game simulate kuhn.py --player Player1=honest --trials 10000
"""

import jackblack_db as jb

KING = 3


class Rules(jb.RuleSet):
    # Each rule becomes an option, such as --bet, and something that a sweep can vary.
    ante: int = jb.rule(1, "The chips that each player puts in first.", within=(1, 100))
    bet: int = jb.rule(1, "The size of a bet.", within=(1, 100))


def play(trial):
    """Play one trial. Its cards have been shuffled, and every card and choice is stored."""
    first, second = trial.seats
    for seat in trial.seats:
        seat.total = seat.draw().value

    stake, winner = trial.rules.ante, None
    for bettor, other in ((first, second), (second, first)):
        # `choose` asks the seat''s strategy, which sees its own cards and the choices so far.
        # Whatever else it may know is passed by name, as the pot is here.
        if bettor.choose(["check", "bet"], pot=2 * stake) == "bet":
            if other.choose(["fold", "call"], pot=2 * stake + trial.rules.bet) == "fold":
                winner = bettor
            else:
                stake += trial.rules.bet
            break

    if winner is None:
        winner = first if first.total > second.total else second
    for seat in trial.seats:
        seat.count("chips", stake if seat is winner else -stake)
    trial.end_round(winners=winner)


def honest(view):
    """Bet or call only with the king. Your own file would define this as `decide(view)`."""
    passive, bold = view.legal
    return bold if view.cards[0].value == KING else passive


# The tracker looks for this name. A seat plays at random unless it is given a strategy.
GAME = jb.Game(
    name="kuhn",
    title="Kuhn poker",
    cards=jb.playing_cards({"J": 1, "Q": 2, "K": KING}, suits=["spades"]),
    rules=Rules,
    play=play,
    seats=["Player1", "Player2"],
    strategies={"honest": honest},
    counters=["chips"],
    # Sweeps and comparisons then go by chips won, and not by hands won.
    goal="chips",
)
','{}','2b79615c701196751c62899fe733e4c2912d5c738ab5150b09efd80bf7089d3c','["chips"]','chips',0,0,NULL);
INSERT INTO "run_games" VALUES(10,'Golf','golf.py','import jackblack_db as jb
def play(trial):
    for seat in trial.seats:
        is_steady = seat.choose(["steady", "bold"]) == "steady"
        seat.count("points", 1 if is_steady else 10 * (trial.number % 3 == 0))
        seat.total = 1 if is_steady else 10 * (trial.number % 3 == 0)
    least = min(seat.total for seat in trial.seats)
    trial.end_round([seat for seat in trial.seats if seat.total == least])
GAME = jb.Game("golf", jb.playing_cards({"2": 2}), play=play, seats=["Ann", "Bob"],
               strategies={"steady": lambda view: "steady", "bold": lambda view: "bold"},
               counters=["points"], goal="points", lower_is_better=True)
','{}','8fe8ab97b6636f8a36c3f91b8c45d032ec39c926de7e993947ac6df2552673de','["points"]','points',0,1,NULL);
INSERT INTO "run_games" VALUES(11,'Whist','whist.py','"""Whist: a game of tricks, for two teams. Each trial is one deal, and hearts are trumps.

A player must follow the suit that was led, if they can. The highest trump takes the trick, or else
the highest card of that suit, and whoever takes it leads to the next.

Try it:  jackblack-db tournament careful random --game-file whist.py
"""

import jackblack_db as jb

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
TRUMPS = "hearts"


class Rules(jb.RuleSet):
    # The deck is cut down to the highest ranks, so that all of it is dealt.
    hand: int = jb.rule(13, "The cards in each hand.", within=(1, 13))


def deck(rules):
    return jb.playing_cards(
        dict(zip(RANKS[-rules.hand :], range(15 - rules.hand, 15), strict=True))
    )


def strength(card, led):
    return card.kind == TRUMPS, card.kind == led, card.value


def play(trial):
    """Play one trial. Cards leave a hand as it goes on, so the hands are kept in lists."""
    hands = {seat: [seat.draw() for _ in range(trial.rules.hand)] for seat in trial.seats}
    taken = [0, 0]
    leader = trial.random.randrange(4)
    for _ in range(trial.rules.hand):
        trick = []
        for seat in trial.seats[leader:] + trial.seats[:leader]:
            hand = hands[seat]
            following = [card for card in hand if trick and card.kind == trick[0].kind]
            playable = {card.face: card for card in following or hand}
            # The strategy is shown what is left of its hand, and the trick so far.
            card = playable[seat.choose(list(playable), cards=tuple(hand), trick=tuple(trick))]
            hand.remove(card)
            trick.append(card)
        best = max(trick, key=lambda card, led=trick[0].kind: strength(card, led))
        leader = (leader + trick.index(best)) % 4
        taken[leader % 2] += 1

    # Partners are one side, so each of them gets the side''s tricks.
    for place, seat in enumerate(trial.seats):
        seat.count("tricks", taken[place % 2])
    if taken[0] == taken[1]:
        trial.end_round(ties=trial.seats)
    else:
        trial.end_round(winners=trial.seats[taken.index(max(taken))])


def careful(view):
    """Lead high. Later, take the trick as cheaply as possible, unless a partner has it."""
    cards = [card for card in view.cards if card.face in view.legal]
    cards.sort(key=lambda card: (card.kind == TRUMPS, card.value))
    if not view.trick:
        return max(cards, key=lambda card: card.value).face
    led = view.trick[0].kind
    best = max(view.trick, key=lambda card: strength(card, led))
    winners = [card for card in cards if strength(card, led) > strength(best, led)]
    is_partners = view.trick.index(best) == len(view.trick) - 2
    return (cards if is_partners or not winners else winners)[0].face


# The tracker looks for this name.
GAME = jb.Game(
    name="whist",
    cards=deck,
    rules=Rules,
    play=play,
    seats=["North", "East", "South", "West"],
    teams=[["North", "South"], ["East", "West"]],
    strategies={"careful": careful},
    counters=["tricks"],
    goal="tricks",
)
','{}','a951e47e73ff48985808cfdee06321773b620b02c693e59d87b0d9376023befe','["tricks"]','tricks',0,0,'[[1, 3], [2, 4]]');
INSERT INTO "run_games" VALUES(12,'Dice','dice.py','import jackblack_db as jb

def play(trial):
    trial.end_round(trial.seats[trial.random.randint(1, 6) > 2])

GAME = jb.Game("dice", play=play)
','{}','7530892642e286c1b77a53e4951d5028f1e45f493d3f4d6df5f7893424a186ec','[]',NULL,0,0,NULL);
CREATE TABLE run_standings (
	run_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	objective TEXT NOT NULL, 
	better TEXT NOT NULL, 
	value DOUBLE, 
	weight DOUBLE NOT NULL, 
	is_leader BOOLEAN NOT NULL, low DOUBLE, high DOUBLE, strategy_hash TEXT, 
	CONSTRAINT pk_run_standings PRIMARY KEY (run_id, seat), 
	CONSTRAINT fk_run_standings_players FOREIGN KEY(run_id, seat) REFERENCES players (run_id, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "run_standings" VALUES(1,1,'win_rate','higher',0.5,2.0,1,NULL,NULL,'37602b4de059f1d0da35232f1dcf5d10c1cd7b7f4148ea3e10c63819d7387f3c');
INSERT INTO "run_standings" VALUES(1,2,'win_rate','higher',0.0,2.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(2,1,'win_rate','higher',0.25,4.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(2,2,'win_rate','higher',0.75,4.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(3,1,'score','higher',NULL,0.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(4,1,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(4,2,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(4,3,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(4,4,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(4,5,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(4,6,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(4,7,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(4,8,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(5,1,'win_rate','higher',1.0,1.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(5,2,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(5,3,'win_rate','higher',0.0,1.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(6,1,'average_chips','higher',0.5,2.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(6,2,'average_chips','higher',-0.5,2.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(7,1,'score','higher',NULL,0.0,0,NULL,NULL,'62b01ba8460f200f9d3d9d4233e33153b8dd7c0910e8f5f493f43ea83c59ab07');
INSERT INTO "run_standings" VALUES(8,1,'return_per_unit_bet','higher',-0.5,4000.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(9,1,'score','higher',NULL,0.0,0,NULL,NULL,'1957809232cfdc8bbd4ff11557497f18db312c634bf0ecf5a3a6c22077b4bb4d');
INSERT INTO "run_standings" VALUES(10,1,'average_points','lower',3.33333333333333348136e+00,3.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(10,2,'average_points','lower',1.0,3.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(11,1,'average_tricks','higher',0.0,2.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(11,2,'average_tricks','higher',2.0,2.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(11,3,'average_tricks','higher',0.0,2.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(11,4,'average_tricks','higher',2.0,2.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(12,1,'win_rate','higher',3.33333333333333314829e-01,3.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(12,2,'win_rate','higher',6.66666666666666629659e-01,3.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(13,1,'score','higher',NULL,0.0,0,NULL,NULL,'3ec7180ce7acf6d9fb11d9e0c3208ee942f4c15cc39b5a5f72ee01bc30e951f6');
INSERT INTO "run_standings" VALUES(14,1,'average_points','higher',0.0,2.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(14,2,'average_points','higher',-9.0,2.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(14,3,'average_points','higher',9.0,2.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(15,1,'win_rate','higher',1.0,2.0,1,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(15,2,'win_rate','higher',0.0,2.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(15,3,'win_rate','higher',0.0,2.0,0,NULL,NULL,NULL);
INSERT INTO "run_standings" VALUES(15,4,'win_rate','higher',0.0,2.0,0,NULL,NULL,NULL);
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
INSERT INTO "runs" VALUES(1,'8110ed67-89c7-42ce-b58b-a9ffbbef7ce2','jackblack','2026-12-26 10:58:19','own',NULL,1,'d.deck',1,1,'{"symbols": "mixed", "last_round": "finish"}','0.3.0');
INSERT INTO "runs" VALUES(2,'19dbfdad-c510-4b6d-a341-0d2869c39ec1','jackblack','2026-12-26 10:58:20',NULL,NULL,1,'d.deck',2,2,'{"symbols": "mixed", "last_round": "finish"}','0.3.0');
INSERT INTO "runs" VALUES(3,'011d1d2c-133d-426c-9107-ac0e363fb0b5','blackjack','2026-12-26 10:58:22',NULL,NULL,2,'52-card deck',3,1,'{"rounds": 12, "payout": "casino", "reshuffle": "empty", "table": "casino", "decks": 1, "double": "any", "split_hands": 4}','0.3.0');
INSERT INTO "runs" VALUES(4,'9f44253f-f2e6-4853-ac45-073655a08c0a','war','2026-12-26 10:58:24',NULL,NULL,3,'52-card deck',2,1,'{"return": "shuffled", "max_turns": 4}','0.3.0');
INSERT INTO "runs" VALUES(5,'96af933f-5365-4933-9459-873381297f98','doudizhu','2026-12-26 10:58:25',NULL,NULL,4,'54-card deck',1,1,'{"policy": "greedy"}','0.3.0');
INSERT INTO "runs" VALUES(6,'ecf854d6-f47b-4cae-98d4-c4c20154b9e1','kuhn','2026-12-26 10:58:29',NULL,NULL,5,'3-card deck',1,2,'{"ante": 1, "bet": 1}','0.3.0');
INSERT INTO "runs" VALUES(7,'092caf36-422b-4e67-a487-a0391b75b4d7','blackjack','2026-12-29 17:02:15',NULL,NULL,2,'52-card deck',3,1,'{"rounds": 30, "payout": "casino", "reshuffle": "cut", "table": "european", "decks": 1, "double": "9-11", "split_hands": 4, "surrender": "early-10", "hole_card": "none", "below_bets": "sit-out"}','0.4.0');
INSERT INTO "runs" VALUES(8,'47d71ff1-55fd-4b70-9678-c145a6eebde6','blackjack','2026-12-31 19:55:25',NULL,NULL,2,'52-card deck',1,1,'{"rounds": 4, "payout": "any-21", "reshuffle": "empty", "table": "classroom", "decks": 1, "double": "none", "split_hands": 1}','0.4.0');
INSERT INTO "runs" VALUES(9,'eb95b63a-1c9e-4e3a-a7ea-a704b7dfbdf0','blackjack','2026-12-31 19:55:26',NULL,NULL,2,'52-card deck',2,1,'{"rounds": 12, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 1, "double": "any", "split_hands": 4, "surrender": "late"}','0.4.0');
INSERT INTO "runs" VALUES(10,'b932cd9e-d376-46fe-83a0-f619cd8e1877','golf','2026-12-31 20:35:30',NULL,NULL,9,'4-card deck',1,3,'{}','0.5.0');
INSERT INTO "runs" VALUES(11,'b252da4e-9c87-42f7-884f-2de4c0af9a8e','whist','2027-01-01 03:34:53',NULL,NULL,11,'8-card deck',1,2,'{"hand": 2}','0.5.0');
INSERT INTO "runs" VALUES(12,'3a74ddec-dc2e-4fde-9bd0-1e13b5bbea5d','dice','2027-01-01 03:34:54',NULL,NULL,12,'0-card deck',1,3,'{}','0.5.0');
INSERT INTO "runs" VALUES(13,'fdd7cff0-5df8-48a5-a402-2bf087e9fbe2','blackjack','2027-01-01 04:43:28',NULL,NULL,2,'52-card deck',1,1,'{"rounds": 12, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 1, "double": "any", "split_hands": 4, "rounds_per_hour": 60}','0.5.0');
INSERT INTO "runs" VALUES(14,'160b5214-1a21-4a97-8a95-1521f7e2b633','doudizhu','2027-01-01 07:18:12',NULL,NULL,4,'54-card deck',4,2,'{"policy": "greedy", "bidding": "yes"}','0.5.0');
INSERT INTO "runs" VALUES(15,'79a36d38-069a-44aa-a831-7236d6f02d78','mahjong','2027-01-01 07:18:13',NULL,NULL,13,'144-tile wall',3,2,'{"play_out": "yes", "policy": "efficient"}','0.5.0');
CREATE TABLE session_logs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uid TEXT NOT NULL, 
	created_at TEXT NOT NULL, 
	game TEXT NOT NULL, 
	label TEXT, 
	note TEXT, 
	deck_id INTEGER NOT NULL, 
	deck_source TEXT NOT NULL, 
	rules JSON NOT NULL, 
	name TEXT NOT NULL, 
	settings JSON NOT NULL, 
	version TEXT NOT NULL, 
	CONSTRAINT fk_session_logs_decks FOREIGN KEY(deck_id) REFERENCES decks (id), 
	CONSTRAINT uq_session_logs_uid UNIQUE (uid), 
	CONSTRAINT uq_session_logs_label UNIQUE (label)
);
INSERT INTO "session_logs" VALUES(1,'303d25f4-ab5d-4db2-a9ea-5788ae0c4391','2027-01-01 04:43:30','blackjack','spring',NULL,8,'6-deck shoe','{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 6, "double": "any", "split_hands": 4}','Me','{"bankroll": "900.00", "bet": "5.00", "strategy": "habits.toml", "plan": "Hi-Lo, 22 index plays, bets +1:1 +3:4, estimate deck, rounding nearest, enter 1, leave -1", "source": "indices = \"illustrious\"\nestimate = \"deck\"\nrounding = \"nearest\"\nenter = 1\nleave = -1\n[bets]\n1 = 1\n3 = 4\n"}','0.5.0');
CREATE TABLE sweep_cases (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	case_value INTEGER NOT NULL, 
	counter TEXT NOT NULL, 
	amount INTEGER NOT NULL, 
	CONSTRAINT pk_sweep_cases PRIMARY KEY (sweep_id, point_no, seat, case_value, counter), 
	CONSTRAINT fk_sweep_cases_sweep_points FOREIGN KEY(sweep_id, point_no, seat) REFERENCES sweep_points (sweep_id, point_no, seat) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_cases" VALUES(5,1,1,-36,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,-36,'tenths',-10);
INSERT INTO "sweep_cases" VALUES(5,1,1,-36,'tenths_squared',100);
INSERT INTO "sweep_cases" VALUES(5,1,1,-34,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,-34,'tenths',-20);
INSERT INTO "sweep_cases" VALUES(5,1,1,-34,'tenths_squared',400);
INSERT INTO "sweep_cases" VALUES(5,1,1,-33,'rounds',2);
INSERT INTO "sweep_cases" VALUES(5,1,1,-33,'tenths_squared',200);
INSERT INTO "sweep_cases" VALUES(5,1,1,-30,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,-30,'tenths',-10);
INSERT INTO "sweep_cases" VALUES(5,1,1,-30,'tenths_squared',100);
INSERT INTO "sweep_cases" VALUES(5,1,1,-29,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,-29,'tenths',10);
INSERT INTO "sweep_cases" VALUES(5,1,1,-29,'tenths_squared',100);
INSERT INTO "sweep_cases" VALUES(5,1,1,-28,'rounds',3);
INSERT INTO "sweep_cases" VALUES(5,1,1,-28,'tenths',15);
INSERT INTO "sweep_cases" VALUES(5,1,1,-28,'tenths_squared',425);
INSERT INTO "sweep_cases" VALUES(5,1,1,-24,'rounds',3);
INSERT INTO "sweep_cases" VALUES(5,1,1,-24,'tenths',-10);
INSERT INTO "sweep_cases" VALUES(5,1,1,-24,'tenths_squared',300);
INSERT INTO "sweep_cases" VALUES(5,1,1,-23,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,-22,'rounds',3);
INSERT INTO "sweep_cases" VALUES(5,1,1,-22,'tenths',10);
INSERT INTO "sweep_cases" VALUES(5,1,1,-22,'tenths_squared',300);
INSERT INTO "sweep_cases" VALUES(5,1,1,-21,'rounds',7);
INSERT INTO "sweep_cases" VALUES(5,1,1,-21,'tenths',-40);
INSERT INTO "sweep_cases" VALUES(5,1,1,-21,'tenths_squared',1000);
INSERT INTO "sweep_cases" VALUES(5,1,1,-20,'rounds',7);
INSERT INTO "sweep_cases" VALUES(5,1,1,-20,'tenths',-10);
INSERT INTO "sweep_cases" VALUES(5,1,1,-20,'tenths_squared',1100);
INSERT INTO "sweep_cases" VALUES(5,1,1,-19,'rounds',8);
INSERT INTO "sweep_cases" VALUES(5,1,1,-19,'tenths',50);
INSERT INTO "sweep_cases" VALUES(5,1,1,-19,'tenths_squared',1300);
INSERT INTO "sweep_cases" VALUES(5,1,1,-18,'rounds',16);
INSERT INTO "sweep_cases" VALUES(5,1,1,-18,'tenths',-80);
INSERT INTO "sweep_cases" VALUES(5,1,1,-18,'tenths_squared',2600);
INSERT INTO "sweep_cases" VALUES(5,1,1,-17,'rounds',16);
INSERT INTO "sweep_cases" VALUES(5,1,1,-17,'tenths',-70);
INSERT INTO "sweep_cases" VALUES(5,1,1,-17,'tenths_squared',1500);
INSERT INTO "sweep_cases" VALUES(5,1,1,-16,'rounds',17);
INSERT INTO "sweep_cases" VALUES(5,1,1,-16,'tenths',30);
INSERT INTO "sweep_cases" VALUES(5,1,1,-16,'tenths_squared',2100);
INSERT INTO "sweep_cases" VALUES(5,1,1,-15,'rounds',18);
INSERT INTO "sweep_cases" VALUES(5,1,1,-15,'tenths',30);
INSERT INTO "sweep_cases" VALUES(5,1,1,-15,'tenths_squared',3100);
INSERT INTO "sweep_cases" VALUES(5,1,1,-14,'rounds',17);
INSERT INTO "sweep_cases" VALUES(5,1,1,-14,'tenths',5);
INSERT INTO "sweep_cases" VALUES(5,1,1,-14,'tenths_squared',2925);
INSERT INTO "sweep_cases" VALUES(5,1,1,-13,'rounds',29);
INSERT INTO "sweep_cases" VALUES(5,1,1,-13,'tenths',15);
INSERT INTO "sweep_cases" VALUES(5,1,1,-13,'tenths_squared',4025);
INSERT INTO "sweep_cases" VALUES(5,1,1,-12,'rounds',24);
INSERT INTO "sweep_cases" VALUES(5,1,1,-12,'tenths',40);
INSERT INTO "sweep_cases" VALUES(5,1,1,-12,'tenths_squared',3350);
INSERT INTO "sweep_cases" VALUES(5,1,1,-11,'rounds',20);
INSERT INTO "sweep_cases" VALUES(5,1,1,-11,'tenths',-60);
INSERT INTO "sweep_cases" VALUES(5,1,1,-11,'tenths_squared',2600);
INSERT INTO "sweep_cases" VALUES(5,1,1,-10,'rounds',44);
INSERT INTO "sweep_cases" VALUES(5,1,1,-10,'tenths',60);
INSERT INTO "sweep_cases" VALUES(5,1,1,-10,'tenths_squared',4800);
INSERT INTO "sweep_cases" VALUES(5,1,1,-9,'rounds',43);
INSERT INTO "sweep_cases" VALUES(5,1,1,-9,'tenths',60);
INSERT INTO "sweep_cases" VALUES(5,1,1,-9,'tenths_squared',5400);
INSERT INTO "sweep_cases" VALUES(5,1,1,-8,'rounds',44);
INSERT INTO "sweep_cases" VALUES(5,1,1,-8,'tenths',-95);
INSERT INTO "sweep_cases" VALUES(5,1,1,-8,'tenths_squared',5725);
INSERT INTO "sweep_cases" VALUES(5,1,1,-7,'rounds',58);
INSERT INTO "sweep_cases" VALUES(5,1,1,-7,'tenths',-70);
INSERT INTO "sweep_cases" VALUES(5,1,1,-7,'tenths_squared',7450);
INSERT INTO "sweep_cases" VALUES(5,1,1,-6,'rounds',68);
INSERT INTO "sweep_cases" VALUES(5,1,1,-6,'tenths',-35);
INSERT INTO "sweep_cases" VALUES(5,1,1,-6,'tenths_squared',8075);
INSERT INTO "sweep_cases" VALUES(5,1,1,-5,'rounds',95);
INSERT INTO "sweep_cases" VALUES(5,1,1,-5,'tenths',215);
INSERT INTO "sweep_cases" VALUES(5,1,1,-5,'tenths_squared',12325);
INSERT INTO "sweep_cases" VALUES(5,1,1,-4,'rounds',114);
INSERT INTO "sweep_cases" VALUES(5,1,1,-4,'tenths',-35);
INSERT INTO "sweep_cases" VALUES(5,1,1,-4,'tenths_squared',13625);
INSERT INTO "sweep_cases" VALUES(5,1,1,-3,'rounds',110);
INSERT INTO "sweep_cases" VALUES(5,1,1,-3,'tenths',-95);
INSERT INTO "sweep_cases" VALUES(5,1,1,-3,'tenths_squared',13875);
INSERT INTO "sweep_cases" VALUES(5,1,1,-2,'rounds',143);
INSERT INTO "sweep_cases" VALUES(5,1,1,-2,'tenths',-285);
INSERT INTO "sweep_cases" VALUES(5,1,1,-2,'tenths_squared',18575);
INSERT INTO "sweep_cases" VALUES(5,1,1,-1,'rounds',78);
INSERT INTO "sweep_cases" VALUES(5,1,1,-1,'tenths',-280);
INSERT INTO "sweep_cases" VALUES(5,1,1,-1,'tenths_squared',10400);
INSERT INTO "sweep_cases" VALUES(5,1,1,0,'net_squared_low',463250000);
INSERT INTO "sweep_cases" VALUES(5,1,1,0,'rounds',336);
INSERT INTO "sweep_cases" VALUES(5,1,1,0,'tenths',-5);
INSERT INTO "sweep_cases" VALUES(5,1,1,0,'tenths_squared',46325);
INSERT INTO "sweep_cases" VALUES(5,1,1,1,'net_squared_low',160000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,1,'rounds',128);
INSERT INTO "sweep_cases" VALUES(5,1,1,1,'tenths',-50);
INSERT INTO "sweep_cases" VALUES(5,1,1,1,'tenths_squared',16000);
INSERT INTO "sweep_cases" VALUES(5,1,1,2,'net_squared_low',2096000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,2,'rounds',99);
INSERT INTO "sweep_cases" VALUES(5,1,1,2,'tenths',-120);
INSERT INTO "sweep_cases" VALUES(5,1,1,2,'tenths_squared',13100);
INSERT INTO "sweep_cases" VALUES(5,1,1,3,'net_squared_low',1436000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,3,'rounds',75);
INSERT INTO "sweep_cases" VALUES(5,1,1,3,'tenths',-85);
INSERT INTO "sweep_cases" VALUES(5,1,1,3,'tenths_squared',8975);
INSERT INTO "sweep_cases" VALUES(5,1,1,4,'net_squared_low',1584000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,4,'rounds',77);
INSERT INTO "sweep_cases" VALUES(5,1,1,4,'tenths',-40);
INSERT INTO "sweep_cases" VALUES(5,1,1,4,'tenths_squared',9900);
INSERT INTO "sweep_cases" VALUES(5,1,1,5,'net_squared_low',1028000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,5,'rounds',43);
INSERT INTO "sweep_cases" VALUES(5,1,1,5,'tenths',95);
INSERT INTO "sweep_cases" VALUES(5,1,1,5,'tenths_squared',6425);
INSERT INTO "sweep_cases" VALUES(5,1,1,6,'net_squared_low',724000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,6,'rounds',38);
INSERT INTO "sweep_cases" VALUES(5,1,1,6,'tenths',55);
INSERT INTO "sweep_cases" VALUES(5,1,1,6,'tenths_squared',4525);
INSERT INTO "sweep_cases" VALUES(5,1,1,7,'net_squared_low',708000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,7,'rounds',28);
INSERT INTO "sweep_cases" VALUES(5,1,1,7,'tenths',-25);
INSERT INTO "sweep_cases" VALUES(5,1,1,7,'tenths_squared',4425);
INSERT INTO "sweep_cases" VALUES(5,1,1,8,'net_squared_low',900000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,8,'rounds',40);
INSERT INTO "sweep_cases" VALUES(5,1,1,8,'tenths',75);
INSERT INTO "sweep_cases" VALUES(5,1,1,8,'tenths_squared',5625);
INSERT INTO "sweep_cases" VALUES(5,1,1,9,'net_squared_low',584000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,9,'rounds',26);
INSERT INTO "sweep_cases" VALUES(5,1,1,9,'tenths_squared',3650);
INSERT INTO "sweep_cases" VALUES(5,1,1,10,'net_squared_low',292000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,10,'rounds',18);
INSERT INTO "sweep_cases" VALUES(5,1,1,10,'tenths',-25);
INSERT INTO "sweep_cases" VALUES(5,1,1,10,'tenths_squared',1825);
INSERT INTO "sweep_cases" VALUES(5,1,1,11,'net_squared_low',364000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,11,'rounds',14);
INSERT INTO "sweep_cases" VALUES(5,1,1,11,'tenths',45);
INSERT INTO "sweep_cases" VALUES(5,1,1,11,'tenths_squared',2275);
INSERT INTO "sweep_cases" VALUES(5,1,1,12,'net_squared_low',248000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,12,'rounds',8);
INSERT INTO "sweep_cases" VALUES(5,1,1,12,'tenths_squared',1550);
INSERT INTO "sweep_cases" VALUES(5,1,1,13,'net_squared_low',824000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,13,'rounds',21);
INSERT INTO "sweep_cases" VALUES(5,1,1,13,'tenths',60);
INSERT INTO "sweep_cases" VALUES(5,1,1,13,'tenths_squared',5150);
INSERT INTO "sweep_cases" VALUES(5,1,1,14,'net_squared_low',332000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,14,'rounds',12);
INSERT INTO "sweep_cases" VALUES(5,1,1,14,'tenths',-5);
INSERT INTO "sweep_cases" VALUES(5,1,1,14,'tenths_squared',2075);
INSERT INTO "sweep_cases" VALUES(5,1,1,15,'net_squared_low',100000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,15,'rounds',7);
INSERT INTO "sweep_cases" VALUES(5,1,1,15,'tenths',-35);
INSERT INTO "sweep_cases" VALUES(5,1,1,15,'tenths_squared',625);
INSERT INTO "sweep_cases" VALUES(5,1,1,16,'net_squared_low',84000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,16,'rounds',6);
INSERT INTO "sweep_cases" VALUES(5,1,1,16,'tenths',-5);
INSERT INTO "sweep_cases" VALUES(5,1,1,16,'tenths_squared',525);
INSERT INTO "sweep_cases" VALUES(5,1,1,17,'net_squared_low',152000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,17,'rounds',8);
INSERT INTO "sweep_cases" VALUES(5,1,1,17,'tenths',20);
INSERT INTO "sweep_cases" VALUES(5,1,1,17,'tenths_squared',950);
INSERT INTO "sweep_cases" VALUES(5,1,1,18,'net_squared_low',36000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,18,'rounds',4);
INSERT INTO "sweep_cases" VALUES(5,1,1,18,'tenths',15);
INSERT INTO "sweep_cases" VALUES(5,1,1,18,'tenths_squared',225);
INSERT INTO "sweep_cases" VALUES(5,1,1,19,'net_squared_low',64000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,19,'rounds',4);
INSERT INTO "sweep_cases" VALUES(5,1,1,19,'tenths_squared',400);
INSERT INTO "sweep_cases" VALUES(5,1,1,20,'net_squared_low',48000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,20,'rounds',3);
INSERT INTO "sweep_cases" VALUES(5,1,1,20,'tenths',-10);
INSERT INTO "sweep_cases" VALUES(5,1,1,20,'tenths_squared',300);
INSERT INTO "sweep_cases" VALUES(5,1,1,21,'net_squared_low',64000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,21,'rounds',4);
INSERT INTO "sweep_cases" VALUES(5,1,1,21,'tenths',-40);
INSERT INTO "sweep_cases" VALUES(5,1,1,21,'tenths_squared',400);
INSERT INTO "sweep_cases" VALUES(5,1,1,22,'net_squared_low',32000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,22,'rounds',2);
INSERT INTO "sweep_cases" VALUES(5,1,1,22,'tenths_squared',200);
INSERT INTO "sweep_cases" VALUES(5,1,1,23,'net_squared_low',16000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,23,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,23,'tenths',-10);
INSERT INTO "sweep_cases" VALUES(5,1,1,23,'tenths_squared',100);
INSERT INTO "sweep_cases" VALUES(5,1,1,26,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,28,'net_squared_low',16000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,28,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,28,'tenths',-10);
INSERT INTO "sweep_cases" VALUES(5,1,1,28,'tenths_squared',100);
INSERT INTO "sweep_cases" VALUES(5,1,1,29,'net_squared_low',16000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,29,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,29,'tenths',-10);
INSERT INTO "sweep_cases" VALUES(5,1,1,29,'tenths_squared',100);
INSERT INTO "sweep_cases" VALUES(5,1,1,30,'net_squared_low',32000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,30,'rounds',2);
INSERT INTO "sweep_cases" VALUES(5,1,1,30,'tenths_squared',200);
INSERT INTO "sweep_cases" VALUES(5,1,1,33,'net_squared_low',16000000);
INSERT INTO "sweep_cases" VALUES(5,1,1,33,'rounds',1);
INSERT INTO "sweep_cases" VALUES(5,1,1,33,'tenths',-10);
INSERT INTO "sweep_cases" VALUES(5,1,1,33,'tenths_squared',100);
INSERT INTO "sweep_cases" VALUES(6,1,1,0,'net_squared_low',1387500000);
INSERT INTO "sweep_cases" VALUES(6,1,1,0,'rounds',150);
INSERT INTO "sweep_cases" VALUES(6,1,1,0,'tenths',-25);
INSERT INTO "sweep_cases" VALUES(6,1,1,0,'tenths_squared',17925);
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
INSERT INTO "sweep_counts" VALUES(1,1,1,1,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(1,1,1,2,0,0,5,2);
INSERT INTO "sweep_counts" VALUES(1,1,1,3,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(1,1,2,1,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(1,1,2,2,5,0,0,0);
INSERT INTO "sweep_counts" VALUES(1,1,2,3,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(2,1,1,1,0,1,0,0);
INSERT INTO "sweep_counts" VALUES(2,1,1,2,0,1,0,0);
INSERT INTO "sweep_counts" VALUES(2,1,2,1,0,1,0,0);
INSERT INTO "sweep_counts" VALUES(2,1,2,2,0,1,0,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,1,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(3,1,1,2,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,1,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(3,1,2,2,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(4,1,1,1,1,1,0,0);
INSERT INTO "sweep_counts" VALUES(4,1,1,2,1,0,1,0);
INSERT INTO "sweep_counts" VALUES(4,1,2,1,0,1,1,1);
INSERT INTO "sweep_counts" VALUES(4,1,2,2,1,0,1,1);
INSERT INTO "sweep_counts" VALUES(5,1,1,1,840,198,962,278);
INSERT INTO "sweep_counts" VALUES(6,1,1,1,2,0,3,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,2,2,0,3,3);
INSERT INTO "sweep_counts" VALUES(6,1,1,3,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,4,3,2,0,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,5,3,0,2,2);
INSERT INTO "sweep_counts" VALUES(6,1,1,6,3,1,1,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,7,2,1,2,2);
INSERT INTO "sweep_counts" VALUES(6,1,1,8,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,9,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,10,2,0,3,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,11,1,1,3,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,12,4,0,1,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,13,2,0,3,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,14,0,1,4,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,15,3,1,1,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,16,2,0,3,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,17,2,0,3,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,18,2,0,3,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,19,1,1,3,2);
INSERT INTO "sweep_counts" VALUES(6,1,1,20,3,0,2,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,21,1,1,3,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,22,2,3,0,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,23,2,0,3,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,24,1,0,4,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,25,2,0,3,1);
INSERT INTO "sweep_counts" VALUES(6,1,1,26,3,1,1,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,27,3,1,1,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,28,3,0,2,0);
INSERT INTO "sweep_counts" VALUES(6,1,1,29,0,2,3,2);
INSERT INTO "sweep_counts" VALUES(6,1,1,30,3,0,2,2);
INSERT INTO "sweep_counts" VALUES(7,1,1,1,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,1,1,2,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(7,1,1,3,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(7,1,1,4,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,1,1,5,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,1,2,1,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(7,1,2,2,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,1,2,3,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,1,2,4,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(7,1,2,5,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(7,2,1,1,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,2,1,2,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(7,2,1,3,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(7,2,1,4,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(7,2,1,5,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,2,2,1,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(7,2,2,2,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,2,2,3,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,2,2,4,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(7,2,2,5,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(8,1,1,1,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(8,1,1,2,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(8,1,2,1,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(8,1,2,2,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(8,1,3,1,1,0,0,0);
INSERT INTO "sweep_counts" VALUES(8,1,3,2,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(8,1,4,1,0,0,1,0);
INSERT INTO "sweep_counts" VALUES(8,1,4,2,0,0,1,0);
CREATE TABLE sweep_details (
	sweep_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	label TEXT, 
	note TEXT, 
	rotates_seats BOOLEAN NOT NULL, 
	precision DOUBLE, keeps_rotations BOOLEAN DEFAULT '1' NOT NULL, keeps_cases BOOLEAN DEFAULT '1' NOT NULL, 
	CONSTRAINT pk_sweep_details PRIMARY KEY (sweep_id), 
	CONSTRAINT uq_sweep_details_label UNIQUE (label), 
	CONSTRAINT fk_sweep_details_sweeps FOREIGN KEY(sweep_id) REFERENCES sweeps (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_details" VALUES(1,'jackblack',NULL,NULL,1,NULL,1,0);
INSERT INTO "sweep_details" VALUES(2,'war',NULL,NULL,0,NULL,1,0);
INSERT INTO "sweep_details" VALUES(3,'kuhn',NULL,NULL,0,NULL,1,0);
INSERT INTO "sweep_details" VALUES(4,'jackblack',NULL,NULL,0,NULL,1,0);
INSERT INTO "sweep_details" VALUES(5,'blackjack',NULL,NULL,0,NULL,1,1);
INSERT INTO "sweep_details" VALUES(6,'blackjack',NULL,NULL,0,NULL,1,1);
INSERT INTO "sweep_details" VALUES(7,'kuhn',NULL,NULL,0,NULL,1,1);
INSERT INTO "sweep_details" VALUES(8,'mahjong',NULL,NULL,0,NULL,1,1);
CREATE TABLE sweep_exact (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	measure TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_sweep_exact PRIMARY KEY (sweep_id, point_no, seat, measure), 
	CONSTRAINT fk_sweep_exact_sweep_grid FOREIGN KEY(sweep_id, point_no) REFERENCES sweep_grid (sweep_id, point_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_exact" VALUES(7,1,1,'average_chips',0.122039005767);
INSERT INTO "sweep_exact" VALUES(7,1,1,'loss_rate',0.50564633045);
INSERT INTO "sweep_exact" VALUES(7,1,1,'tie_rate',0.0);
INSERT INTO "sweep_exact" VALUES(7,1,1,'win_rate',0.49435366955);
INSERT INTO "sweep_exact" VALUES(7,1,2,'average_chips',-0.122039005767);
INSERT INTO "sweep_exact" VALUES(7,1,2,'loss_rate',0.49435366955);
INSERT INTO "sweep_exact" VALUES(7,1,2,'tie_rate',0.0);
INSERT INTO "sweep_exact" VALUES(7,1,2,'win_rate',0.50564633045);
INSERT INTO "sweep_exact" VALUES(7,2,1,'average_chips',0.0);
INSERT INTO "sweep_exact" VALUES(7,2,1,'loss_rate',0.583333333333);
INSERT INTO "sweep_exact" VALUES(7,2,1,'tie_rate',0.0);
INSERT INTO "sweep_exact" VALUES(7,2,1,'win_rate',0.416666666667);
INSERT INTO "sweep_exact" VALUES(7,2,2,'average_chips',0.0);
INSERT INTO "sweep_exact" VALUES(7,2,2,'loss_rate',0.416666666667);
INSERT INTO "sweep_exact" VALUES(7,2,2,'tie_rate',0.0);
INSERT INTO "sweep_exact" VALUES(7,2,2,'win_rate',0.583333333333);
CREATE TABLE sweep_games (
	sweep_id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	file TEXT, 
	source TEXT NOT NULL, 
	modules JSON NOT NULL, 
	sha256 TEXT NOT NULL, 
	counters JSON NOT NULL, 
	goal TEXT, 
	house_seats INTEGER NOT NULL, lower_is_better BOOLEAN DEFAULT '0' NOT NULL, teams JSON, 
	CONSTRAINT pk_sweep_games PRIMARY KEY (sweep_id), 
	CONSTRAINT fk_sweep_games_sweeps FOREIGN KEY(sweep_id) REFERENCES sweeps (id) ON DELETE CASCADE
);
INSERT INTO "sweep_games" VALUES(3,'Kuhn poker','kuhn.py','"""Kuhn poker: a game with choices and hidden cards. Each trial is one hand.

Both players put in an ante, and get one of three cards. A player may check or bet, and one who
faces a bet may call or fold. If nobody folds, the higher card takes the pot.

Try it:  jackblack-db game simulate kuhn.py --player Player1=honest --trials 10000
"""

import jackblack_db as jb

KING = 3


class Rules(jb.RuleSet):
    # Each rule becomes an option, such as --bet, and something that a sweep can vary.
    ante: int = jb.rule(1, "The chips that each player puts in first.", within=(1, 100))
    bet: int = jb.rule(1, "The size of a bet.", within=(1, 100))


def play(trial):
    """Play one trial. Its cards have been shuffled, and every card and choice is stored."""
    first, second = trial.seats
    for seat in trial.seats:
        seat.total = seat.draw().value

    stake, winner = trial.rules.ante, None
    for bettor, other in ((first, second), (second, first)):
        # `choose` asks the seat''s strategy, which sees its own cards and the choices so far.
        # Whatever else it may know is passed by name, as the pot is here.
        if bettor.choose(["check", "bet"], pot=2 * stake) == "bet":
            if other.choose(["fold", "call"], pot=2 * stake + trial.rules.bet) == "fold":
                winner = bettor
            else:
                stake += trial.rules.bet
            break

    if winner is None:
        winner = first if first.total > second.total else second
    for seat in trial.seats:
        seat.count("chips", stake if seat is winner else -stake)
    trial.end_round(winners=winner)


def honest(view):
    """Bet or call only with the king. Your own file would define this as `decide(view)`."""
    passive, bold = view.legal
    return bold if view.cards[0].value == KING else passive


# The tracker looks for this name. A seat plays at random unless it is given a strategy.
GAME = jb.Game(
    name="kuhn",
    title="Kuhn poker",
    cards=jb.playing_cards({"J": 1, "Q": 2, "K": KING}, suits=["spades"]),
    rules=Rules,
    play=play,
    seats=["Player1", "Player2"],
    strategies={"honest": honest},
    counters=["chips"],
    # Sweeps and comparisons then go by chips won, and not by hands won.
    goal="chips",
)
','{}','2b79615c701196751c62899fe733e4c2912d5c738ab5150b09efd80bf7089d3c','["chips"]','chips',0,0,NULL);
INSERT INTO "sweep_games" VALUES(7,'Kuhn poker','kuhn.py','"""Kuhn poker: a game with choices and hidden cards. Each trial is one hand.

Both players put in an ante, and get one of three cards. A player may check or bet, and one who
faces a bet may call or fold. If nobody folds, the higher card takes the pot.

Try it:  jackblack-db game simulate kuhn.py --player Player1=honest --trials 10000
"""

import jackblack_db as jb

KING = 3


class Rules(jb.RuleSet):
    # Each rule becomes an option, such as --bet, and something that a sweep can vary.
    ante: int = jb.rule(1, "The chips that each player puts in first.", within=(1, 100))
    bet: int = jb.rule(1, "The size of a bet.", within=(1, 100))


def play(trial):
    """Play one trial. Its cards have been shuffled, and every card and choice is stored."""
    first, second = trial.seats
    for seat in trial.seats:
        seat.total = seat.draw().value

    stake, winner = trial.rules.ante, None
    for bettor, other in ((first, second), (second, first)):
        # `choose` asks the seat''s strategy, which sees its own cards and the choices so far.
        # Whatever else it may know is passed by name, as the pot is here.
        if bettor.choose(["check", "bet"], pot=2 * stake) == "bet":
            if other.choose(["fold", "call"], pot=2 * stake + trial.rules.bet) == "fold":
                winner = bettor
            else:
                stake += trial.rules.bet
            break

    if winner is None:
        winner = first if first.total > second.total else second
    for seat in trial.seats:
        seat.count("chips", stake if seat is winner else -stake)
    trial.end_round(winners=winner)


def honest(view):
    """Bet or call only with the king. Your own file would define this as `decide(view)`."""
    passive, bold = view.legal
    return bold if view.cards[0].value == KING else passive


# The tracker looks for this name. A seat plays at random unless it is given a strategy.
GAME = jb.Game(
    name="kuhn",
    title="Kuhn poker",
    cards=jb.playing_cards({"J": 1, "Q": 2, "K": KING}, suits=["spades"]),
    rules=Rules,
    play=play,
    seats=["Player1", "Player2"],
    strategies={"honest": honest},
    counters=["chips"],
    # Sweeps and comparisons then go by chips won, and not by hands won.
    goal="chips",
)
','{}','2b79615c701196751c62899fe733e4c2912d5c738ab5150b09efd80bf7089d3c','["chips"]','chips',0,0,NULL);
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
INSERT INTO "sweep_grid" VALUES(1,1,'{}','[{"max_hit": null, "settings": {"strategy": "chase"}}, {"max_hit": 22, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',1,'d.deck');
INSERT INTO "sweep_grid" VALUES(2,1,'{}','[{"max_hit": null, "settings": null}, {"max_hit": null, "settings": null}]','{"return": "shuffled", "max_turns": 20}',3,'52-card deck');
INSERT INTO "sweep_grid" VALUES(3,1,'{}','[{"max_hit": null, "settings": null}, {"max_hit": null, "settings": null}]','{"ante": 1, "bet": 1}',5,'3-card deck');
INSERT INTO "sweep_grid" VALUES(4,1,'{"A": 20}','[{"max_hit": 20, "settings": null}, {"max_hit": 25, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',1,'d.deck');
INSERT INTO "sweep_grid" VALUES(4,2,'{"A": "mine.py"}','[{"max_hit": null, "settings": {"strategy": "mine.py", "source": "from limits import LIMIT\n\n\ndef decide(view):\n    return \"hit\" if view.total <= LIMIT else \"stand\"\n", "sha256": "d0b2615370c281009a4d0ef7940d6285976896714917f187cf63089bf904c182", "modules": {"limits.py": "LIMIT = 22\n"}, "modules_sha256": "357fc3c34fdbc6789af11339c3b90c6d5f777b11f1c79c22f42611d2d802f845"}}, {"max_hit": 25, "settings": null}]','{"symbols": "mixed", "last_round": "finish"}',1,'d.deck');
INSERT INTO "sweep_grid" VALUES(5,1,'{}','[{"max_hit": null, "settings": {"bankroll": "1000.00", "bet": "10.00", "strategy": "plan.toml", "plan": "Zen, 22 index plays, bets +0:1 +2:4", "source": "count = \"zen\"\nindices = \"illustrious\"\n[bets]\n0 = 1\n2 = 4\n"}}, {"max_hit": null, "settings": null}]','{"rounds": 2000, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 2, "double": "any", "split_hands": 4, "credit": "yes", "below_bets": "sit-out"}',7,'2-deck shoe');
INSERT INTO "sweep_grid" VALUES(6,1,'{}','[{"max_hit": null, "settings": {"bankroll": "1000.00", "bet": "martingale-10.00", "strategy": "basic"}}, {"max_hit": null, "settings": null}]','{"rounds": 5, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 6, "double": "any", "split_hands": 4}',8,'6-deck shoe');
INSERT INTO "sweep_grid" VALUES(7,1,'{"Player1": "nash.csv"}','[{"max_hit": null, "settings": {"strategy": "nash.csv", "source": "seat,cards,history,pot,legal,action,chance\n1,J\u2660,,2,\"check, bet\",check,0.79999\n1,J\u2660,,2,\"check, bet\",bet,0.20001\n1,Q\u2660,,2,\"check, bet\",check,0.99997\n1,Q\u2660,,2,\"check, bet\",bet,3e-05\n1,K\u2660,,2,\"check, bet\",check,0.40158\n1,K\u2660,,2,\"check, bet\",bet,0.59842\n1,J\u2660,\"1 check, 2 bet\",3,\"fold, call\",fold,1.0\n1,Q\u2660,\"1 check, 2 bet\",3,\"fold, call\",fold,0.46782\n1,Q\u2660,\"1 check, 2 bet\",3,\"fold, call\",call,0.53218\n1,K\u2660,\"1 check, 2 bet\",3,\"fold, call\",call,1.0\n2,Q\u2660,1 bet,3,\"fold, call\",fold,0.66865\n2,Q\u2660,1 bet,3,\"fold, call\",call,0.33135\n2,K\u2660,1 bet,3,\"fold, call\",call,1.0\n2,J\u2660,1 bet,3,\"fold, call\",fold,1.0\n2,Q\u2660,1 check,2,\"check, bet\",check,0.99999\n2,Q\u2660,1 check,2,\"check, bet\",bet,1e-05\n2,K\u2660,1 check,2,\"check, bet\",bet,1.0\n2,J\u2660,1 check,2,\"check, bet\",check,0.6682\n2,J\u2660,1 check,2,\"check, bet\",bet,0.3318\n"}}, {"max_hit": null, "settings": null}]','{"ante": 1, "bet": 1}',5,'3-card deck');
INSERT INTO "sweep_grid" VALUES(7,2,'{"Player1": "honest"}','[{"max_hit": null, "settings": {"strategy": "honest"}}, {"max_hit": null, "settings": null}]','{"ante": 1, "bet": 1}',5,'3-card deck');
INSERT INTO "sweep_grid" VALUES(8,1,'{}','[{"max_hit": null, "settings": null}, {"max_hit": null, "settings": null}, {"max_hit": null, "settings": null}, {"max_hit": null, "settings": null}]','{"play_out": "yes", "policy": "efficient"}',13,'144-tile wall');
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
INSERT INTO "sweep_measures" VALUES(2,1,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(2,2,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(2,3,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(2,4,'games','count','table');
INSERT INTO "sweep_measures" VALUES(2,5,'finished_games','count','table');
INSERT INTO "sweep_measures" VALUES(2,6,'average_turns_in_finished_games','mean','table');
INSERT INTO "sweep_measures" VALUES(2,7,'longest_finished_game','count','table');
INSERT INTO "sweep_measures" VALUES(2,8,'average_wars_in_finished_games','mean','table');
INSERT INTO "sweep_measures" VALUES(2,9,'cycle_rate','rate','table');
INSERT INTO "sweep_measures" VALUES(2,10,'turn_limit_rate','rate','table');
INSERT INTO "sweep_measures" VALUES(3,1,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(3,2,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(3,3,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(3,4,'average_chips','mean','player');
INSERT INTO "sweep_measures" VALUES(4,1,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(4,2,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(4,3,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(4,4,'bust_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(5,1,'return_per_unit_bet','return','player');
INSERT INTO "sweep_measures" VALUES(5,2,'ruin_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(5,3,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(5,4,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(5,5,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(5,6,'bust_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(5,7,'bet_cents','money','player');
INSERT INTO "sweep_measures" VALUES(5,8,'net_cents','money','player');
INSERT INTO "sweep_measures" VALUES(6,1,'return_per_unit_bet','return','player');
INSERT INTO "sweep_measures" VALUES(6,2,'ruin_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(6,3,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(6,4,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(6,5,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(6,6,'bust_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(6,7,'bet_cents','money','player');
INSERT INTO "sweep_measures" VALUES(6,8,'net_cents','money','player');
INSERT INTO "sweep_measures" VALUES(6,9,'rounds_sat_out','count','player');
INSERT INTO "sweep_measures" VALUES(7,1,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(7,2,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(7,3,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(7,4,'average_chips','mean','player');
INSERT INTO "sweep_measures" VALUES(8,1,'win_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(8,2,'tie_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(8,3,'loss_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(8,4,'self_drawn_wins','count','player');
INSERT INTO "sweep_measures" VALUES(8,5,'wins_on_discard','count','player');
INSERT INTO "sweep_measures" VALUES(8,6,'dealt_in','count','player');
INSERT INTO "sweep_measures" VALUES(8,7,'deal_in_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(8,8,'ready_rate','rate','player');
INSERT INTO "sweep_measures" VALUES(8,9,'average_turns_to_ready','mean','player');
INSERT INTO "sweep_measures" VALUES(8,10,'average_turns_to_win','mean','player');
INSERT INTO "sweep_measures" VALUES(8,11,'games_self_drawn','count','table');
INSERT INTO "sweep_measures" VALUES(8,12,'games_on_discard','count','table');
INSERT INTO "sweep_measures" VALUES(8,13,'self_draw_share','rate','table');
INSERT INTO "sweep_measures" VALUES(8,14,'turns_per_ready_hand','mean','table');
INSERT INTO "sweep_measures" VALUES(8,15,'turns_per_win','mean','table');
INSERT INTO "sweep_measures" VALUES(8,16,'wall_rate','rate','table');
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
INSERT INTO "sweep_players" VALUES(1,2,'B',22,22,NULL);
INSERT INTO "sweep_players" VALUES(2,1,'Player1',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(2,2,'Player2',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(3,1,'Player1',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(3,2,'Player2',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(4,1,'A',NULL,NULL,1);
INSERT INTO "sweep_players" VALUES(4,2,'B',25,25,NULL);
INSERT INTO "sweep_players" VALUES(5,1,'Me',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(5,2,'Dealer',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(6,1,'M',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(6,2,'Dealer',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(7,1,'Player1',NULL,NULL,1);
INSERT INTO "sweep_players" VALUES(7,2,'Player2',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(8,1,'East',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(8,2,'South',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(8,3,'West',NULL,NULL,NULL);
INSERT INTO "sweep_players" VALUES(8,4,'North',NULL,NULL,NULL);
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
INSERT INTO "sweep_points" VALUES(1,1,2,22);
INSERT INTO "sweep_points" VALUES(2,1,1,NULL);
INSERT INTO "sweep_points" VALUES(2,1,2,NULL);
INSERT INTO "sweep_points" VALUES(3,1,1,NULL);
INSERT INTO "sweep_points" VALUES(3,1,2,NULL);
INSERT INTO "sweep_points" VALUES(4,1,1,20);
INSERT INTO "sweep_points" VALUES(4,1,2,25);
INSERT INTO "sweep_points" VALUES(5,1,1,NULL);
INSERT INTO "sweep_points" VALUES(6,1,1,NULL);
INSERT INTO "sweep_points" VALUES(7,1,1,NULL);
INSERT INTO "sweep_points" VALUES(7,1,2,NULL);
INSERT INTO "sweep_points" VALUES(7,2,1,NULL);
INSERT INTO "sweep_points" VALUES(7,2,2,NULL);
INSERT INTO "sweep_points" VALUES(8,1,1,NULL);
INSERT INTO "sweep_points" VALUES(8,1,2,NULL);
INSERT INTO "sweep_points" VALUES(8,1,3,NULL);
INSERT INTO "sweep_points" VALUES(8,1,4,NULL);
CREATE TABLE sweep_progress (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	rotation_no INTEGER NOT NULL, 
	trials INTEGER NOT NULL, 
	counts TEXT NOT NULL, 
	CONSTRAINT pk_sweep_progress PRIMARY KEY (sweep_id, point_no, rotation_no), 
	CONSTRAINT fk_sweep_progress_sweep_grid FOREIGN KEY(sweep_id, point_no) REFERENCES sweep_grid (sweep_id, point_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_progress" VALUES(4,2,1,1,'[[1,1,0,0,0,1,1,1]]');
CREATE TABLE sweep_rotations (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	measure_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	rotation_no INTEGER NOT NULL, 
	block_no INTEGER NOT NULL, 
	numerator INTEGER NOT NULL, 
	denominator INTEGER NOT NULL, 
	CONSTRAINT pk_sweep_rotations PRIMARY KEY (sweep_id, point_no, measure_no, seat, rotation_no, block_no), 
	CONSTRAINT fk_sweep_rotations_sweep_grid FOREIGN KEY(sweep_id, point_no) REFERENCES sweep_grid (sweep_id, point_no) ON DELETE CASCADE, 
	CONSTRAINT fk_sweep_rotations_sweep_measures FOREIGN KEY(sweep_id, measure_no) REFERENCES sweep_measures (sweep_id, measure_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_rotations" VALUES(1,1,1,1,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,1,1,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,1,1,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,1,1,2,1,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,1,1,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,1,1,2,3,1,2);
INSERT INTO "sweep_rotations" VALUES(1,1,1,2,1,1,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,1,2,1,2,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,1,2,1,3,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,1,2,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,1,2,2,2,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,1,2,2,3,1,2);
INSERT INTO "sweep_rotations" VALUES(1,1,2,1,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,2,1,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,2,1,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,2,1,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,2,1,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,2,1,2,3,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,2,2,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,2,2,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,2,2,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,2,2,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,2,2,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,2,2,2,3,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,3,1,1,1,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,3,1,1,2,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,3,1,1,3,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,3,1,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,3,1,2,2,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,3,1,2,3,1,2);
INSERT INTO "sweep_rotations" VALUES(1,1,3,2,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,3,2,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,3,2,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,3,2,2,1,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,3,2,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,3,2,2,3,1,2);
INSERT INTO "sweep_rotations" VALUES(1,1,4,1,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,4,1,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,4,1,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,4,1,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,4,1,2,2,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,4,1,2,3,1,2);
INSERT INTO "sweep_rotations" VALUES(1,1,4,2,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,4,2,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,4,2,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,4,2,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,4,2,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,4,2,2,3,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,5,1,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,5,1,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,5,1,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,5,1,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,5,1,2,2,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,5,1,2,3,1,2);
INSERT INTO "sweep_rotations" VALUES(1,1,5,2,1,1,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,5,2,1,2,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,5,2,1,3,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,5,2,2,1,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,5,2,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,5,2,2,3,1,2);
INSERT INTO "sweep_rotations" VALUES(1,1,6,1,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,6,1,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,6,1,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,6,1,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,6,1,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,6,1,2,3,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,6,2,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,6,2,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,6,2,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,6,2,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,6,2,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,6,2,2,3,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,7,1,1,1,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,7,1,1,2,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,7,1,1,3,3,3);
INSERT INTO "sweep_rotations" VALUES(1,1,7,1,2,1,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,7,1,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,7,1,2,3,1,2);
INSERT INTO "sweep_rotations" VALUES(1,1,7,2,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,7,2,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,7,2,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,7,2,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,7,2,2,2,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,7,2,2,3,1,2);
INSERT INTO "sweep_rotations" VALUES(1,1,8,1,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,8,1,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,8,1,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,8,1,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,8,1,2,2,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,8,1,2,3,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,8,2,1,1,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,8,2,1,2,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,8,2,1,3,0,3);
INSERT INTO "sweep_rotations" VALUES(1,1,8,2,2,1,0,2);
INSERT INTO "sweep_rotations" VALUES(1,1,8,2,2,2,2,2);
INSERT INTO "sweep_rotations" VALUES(1,1,8,2,2,3,1,2);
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
INSERT INTO "sweep_samples" VALUES(1,1,5,1,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,5,1,2,2,5);
INSERT INTO "sweep_samples" VALUES(1,1,5,1,3,1,5);
INSERT INTO "sweep_samples" VALUES(1,1,5,2,1,5,5);
INSERT INTO "sweep_samples" VALUES(1,1,5,2,2,3,5);
INSERT INTO "sweep_samples" VALUES(1,1,5,2,3,4,5);
INSERT INTO "sweep_samples" VALUES(1,1,6,1,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,6,1,2,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,6,1,3,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,6,2,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,6,2,2,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,6,2,3,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,7,1,1,5,5);
INSERT INTO "sweep_samples" VALUES(1,1,7,1,2,3,5);
INSERT INTO "sweep_samples" VALUES(1,1,7,1,3,4,5);
INSERT INTO "sweep_samples" VALUES(1,1,7,2,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,7,2,2,2,5);
INSERT INTO "sweep_samples" VALUES(1,1,7,2,3,1,5);
INSERT INTO "sweep_samples" VALUES(1,1,8,1,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,8,1,2,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,8,1,3,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,8,2,1,0,5);
INSERT INTO "sweep_samples" VALUES(1,1,8,2,2,2,5);
INSERT INTO "sweep_samples" VALUES(1,1,8,2,3,1,5);
INSERT INTO "sweep_samples" VALUES(2,1,4,0,0,2,NULL);
INSERT INTO "sweep_samples" VALUES(2,1,5,0,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(2,1,6,0,1,0,0);
INSERT INTO "sweep_samples" VALUES(2,1,6,0,2,0,0);
INSERT INTO "sweep_samples" VALUES(2,1,7,0,0,NULL,NULL);
INSERT INTO "sweep_samples" VALUES(2,1,8,0,1,0,0);
INSERT INTO "sweep_samples" VALUES(2,1,8,0,2,0,0);
INSERT INTO "sweep_samples" VALUES(2,1,9,0,1,0,1);
INSERT INTO "sweep_samples" VALUES(2,1,9,0,2,0,1);
INSERT INTO "sweep_samples" VALUES(2,1,10,0,1,1,1);
INSERT INTO "sweep_samples" VALUES(2,1,10,0,2,1,1);
INSERT INTO "sweep_samples" VALUES(3,1,4,1,1,2,1);
INSERT INTO "sweep_samples" VALUES(3,1,4,1,2,-1,1);
INSERT INTO "sweep_samples" VALUES(3,1,4,2,1,-2,1);
INSERT INTO "sweep_samples" VALUES(3,1,4,2,2,1,1);
INSERT INTO "sweep_samples" VALUES(5,1,1,1,1,-31500,2640000);
INSERT INTO "sweep_samples" VALUES(5,1,2,1,1,0,0);
INSERT INTO "sweep_samples" VALUES(5,1,7,1,0,2640000,NULL);
INSERT INTO "sweep_samples" VALUES(5,1,8,1,0,-31500,NULL);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,1,2000,10000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,2,1000,7000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,3,4000,6000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,4,4500,5000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,5,4000,9000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,6,4000,6000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,7,1000,6000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,8,-1000,31000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,9,500,9000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,10,-1000,7000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,11,0,9000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,12,5000,6000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,13,-5000,9000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,14,-15000,16000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,15,2000,5000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,16,10000,16000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,17,1000,7000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,18,2000,16000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,19,1000,23000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,20,4000,6000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,21,-1000,12000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,22,2000,5000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,23,1000,7000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,24,-14000,16000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,25,5000,9000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,26,3000,6000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,27,3000,7000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,28,3000,7000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,29,-9000,15000);
INSERT INTO "sweep_samples" VALUES(6,1,1,1,30,3000,7000);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,1,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,2,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,3,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,4,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,5,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,6,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,7,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,8,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,9,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,10,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,11,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,12,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,13,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,14,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,15,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,16,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,17,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,18,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,19,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,20,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,21,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,22,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,23,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,24,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,25,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,26,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,27,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,28,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,29,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,2,1,30,0,1);
INSERT INTO "sweep_samples" VALUES(6,1,7,1,0,300000,NULL);
INSERT INTO "sweep_samples" VALUES(6,1,8,1,0,20000,NULL);
INSERT INTO "sweep_samples" VALUES(6,1,9,1,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(7,1,4,1,1,2,1);
INSERT INTO "sweep_samples" VALUES(7,1,4,1,2,-1,1);
INSERT INTO "sweep_samples" VALUES(7,1,4,1,3,-1,1);
INSERT INTO "sweep_samples" VALUES(7,1,4,1,4,2,1);
INSERT INTO "sweep_samples" VALUES(7,1,4,1,5,1,1);
INSERT INTO "sweep_samples" VALUES(7,1,4,2,1,-2,1);
INSERT INTO "sweep_samples" VALUES(7,1,4,2,2,1,1);
INSERT INTO "sweep_samples" VALUES(7,1,4,2,3,1,1);
INSERT INTO "sweep_samples" VALUES(7,1,4,2,4,-2,1);
INSERT INTO "sweep_samples" VALUES(7,1,4,2,5,-1,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,1,1,2,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,1,2,-1,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,1,3,-1,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,1,4,-1,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,1,5,1,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,2,1,-2,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,2,2,1,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,2,3,1,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,2,4,1,1);
INSERT INTO "sweep_samples" VALUES(7,2,4,2,5,-1,1);
INSERT INTO "sweep_samples" VALUES(8,1,4,1,0,1,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,4,2,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,4,3,0,1,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,4,4,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,5,1,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,5,2,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,5,3,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,5,4,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,6,1,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,6,2,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,6,3,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,6,4,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,7,1,1,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,7,1,2,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,7,2,1,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,7,2,2,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,7,3,1,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,7,3,2,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,7,4,1,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,7,4,2,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,8,1,1,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,8,1,2,1,1);
INSERT INTO "sweep_samples" VALUES(8,1,8,2,1,1,1);
INSERT INTO "sweep_samples" VALUES(8,1,8,2,2,1,1);
INSERT INTO "sweep_samples" VALUES(8,1,8,3,1,1,1);
INSERT INTO "sweep_samples" VALUES(8,1,8,3,2,1,1);
INSERT INTO "sweep_samples" VALUES(8,1,8,4,1,1,1);
INSERT INTO "sweep_samples" VALUES(8,1,8,4,2,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,9,1,1,0,0);
INSERT INTO "sweep_samples" VALUES(8,1,9,1,2,10,1);
INSERT INTO "sweep_samples" VALUES(8,1,9,2,1,9,1);
INSERT INTO "sweep_samples" VALUES(8,1,9,2,2,13,1);
INSERT INTO "sweep_samples" VALUES(8,1,9,3,1,5,1);
INSERT INTO "sweep_samples" VALUES(8,1,9,3,2,10,1);
INSERT INTO "sweep_samples" VALUES(8,1,9,4,1,6,1);
INSERT INTO "sweep_samples" VALUES(8,1,9,4,2,0,0);
INSERT INTO "sweep_samples" VALUES(8,1,10,1,1,0,0);
INSERT INTO "sweep_samples" VALUES(8,1,10,1,2,14,1);
INSERT INTO "sweep_samples" VALUES(8,1,10,2,1,0,0);
INSERT INTO "sweep_samples" VALUES(8,1,10,2,2,0,0);
INSERT INTO "sweep_samples" VALUES(8,1,10,3,1,9,1);
INSERT INTO "sweep_samples" VALUES(8,1,10,3,2,0,0);
INSERT INTO "sweep_samples" VALUES(8,1,10,4,1,0,0);
INSERT INTO "sweep_samples" VALUES(8,1,10,4,2,0,0);
INSERT INTO "sweep_samples" VALUES(8,1,11,0,0,2,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,12,0,0,0,NULL);
INSERT INTO "sweep_samples" VALUES(8,1,13,0,1,1,1);
INSERT INTO "sweep_samples" VALUES(8,1,13,0,2,1,1);
INSERT INTO "sweep_samples" VALUES(8,1,14,0,1,20,3);
INSERT INTO "sweep_samples" VALUES(8,1,14,0,2,33,3);
INSERT INTO "sweep_samples" VALUES(8,1,15,0,1,9,1);
INSERT INTO "sweep_samples" VALUES(8,1,15,0,2,14,1);
INSERT INTO "sweep_samples" VALUES(8,1,16,0,1,0,1);
INSERT INTO "sweep_samples" VALUES(8,1,16,0,2,0,1);
CREATE TABLE sweep_standings (
	sweep_id INTEGER NOT NULL, 
	point_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	objective TEXT NOT NULL, 
	value DOUBLE, 
	low DOUBLE, 
	high DOUBLE, 
	standing TEXT, better TEXT, is_leader BOOLEAN, strategy_hash TEXT, 
	CONSTRAINT pk_sweep_standings PRIMARY KEY (sweep_id, point_no, seat), 
	CONSTRAINT fk_sweep_standings_sweep_grid FOREIGN KEY(sweep_id, point_no) REFERENCES sweep_grid (sweep_id, point_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "sweep_standings" VALUES(1,1,1,'win_rate',0.25,NULL,NULL,NULL,'higher',0,NULL);
INSERT INTO "sweep_standings" VALUES(1,1,2,'win_rate',0.75,NULL,NULL,NULL,'higher',1,NULL);
INSERT INTO "sweep_standings" VALUES(2,1,0,'average_turns_in_finished_games',NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "sweep_standings" VALUES(3,1,1,'average_chips',0.5,NULL,NULL,NULL,'higher',1,NULL);
INSERT INTO "sweep_standings" VALUES(3,1,2,'average_chips',-0.5,NULL,NULL,NULL,'higher',0,NULL);
INSERT INTO "sweep_standings" VALUES(5,1,1,'score',-3.99296855780548298753e+01,-2.51453316621792737355e+03,1.40678502563230949824e+03,NULL,'higher',1,'62b01ba8460f200f9d3d9d4233e33153b8dd7c0910e8f5f493f43ea83c59ab07');
INSERT INTO "sweep_standings" VALUES(6,1,1,'return_per_unit_bet',6.66666666666666657414e-02,NULL,NULL,NULL,'higher',1,NULL);
INSERT INTO "sweep_standings" VALUES(7,1,1,'average_chips',0.6,NULL,NULL,NULL,'higher',1,'a12e193f29760f2371f1d38e20e8524dab018ec30fb1f84a7f110df96367db74');
INSERT INTO "sweep_standings" VALUES(7,1,2,'average_chips',-0.6,NULL,NULL,NULL,'higher',0,NULL);
INSERT INTO "sweep_standings" VALUES(7,2,1,'average_chips',0.0,NULL,NULL,NULL,'higher',0,NULL);
INSERT INTO "sweep_standings" VALUES(7,2,2,'average_chips',0.0,NULL,NULL,NULL,'higher',0,NULL);
INSERT INTO "sweep_standings" VALUES(8,1,1,'win_rate',0.5,NULL,NULL,NULL,'higher',1,NULL);
INSERT INTO "sweep_standings" VALUES(8,1,2,'win_rate',0.0,NULL,NULL,NULL,'higher',0,NULL);
INSERT INTO "sweep_standings" VALUES(8,1,3,'win_rate',0.5,NULL,NULL,NULL,'higher',0,NULL);
INSERT INTO "sweep_standings" VALUES(8,1,4,'win_rate',0.0,NULL,NULL,NULL,'higher',0,NULL);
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
INSERT INTO "sweeps" VALUES(1,'670c4230-b42a-48d8-8a48-f92aca1a1f4a','2026-12-26 10:58:26',1,'d.deck',1,3,'{"symbols": "mixed", "last_round": "finish"}','0.3.0');
INSERT INTO "sweeps" VALUES(2,'64d4a93c-45e7-49bf-9bc0-bc94793aa40d','2026-12-26 10:58:27',3,'52-card deck',1,2,'{"return": "shuffled", "max_turns": 20}','0.3.0');
INSERT INTO "sweeps" VALUES(3,'079c7e4f-48bf-481a-84ee-3563dd3c4920','2026-12-26 10:58:30',5,'3-card deck',1,2,'{"ante": 1, "bet": 1}','0.3.0');
INSERT INTO "sweeps" VALUES(4,'4ab70821-b671-4693-8841-629371b00346','2026-12-26 10:58:32',1,'d.deck',1,2,'{"symbols": "mixed", "last_round": "finish"}','0.3.0');
INSERT INTO "sweeps" VALUES(5,'ddb7269c-a06c-4fa0-8a2c-62162c9ac8e1','2026-12-29 17:02:16',7,'2-deck shoe',1,1,'{"rounds": 2000, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 2, "double": "any", "split_hands": 4, "credit": "yes", "below_bets": "sit-out"}','0.4.0');
INSERT INTO "sweeps" VALUES(6,'649a4bd4-6280-424b-9fc1-76f8451b7b9b','2026-12-31 19:55:26',8,'6-deck shoe',4,30,'{"rounds": 5, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 6, "double": "any", "split_hands": 4}','0.4.0');
INSERT INTO "sweeps" VALUES(7,'3a1981b2-1d65-4e2a-8a7c-8dd7fd463ce5','2027-01-01 03:34:55',5,'3-card deck',1,5,'{"ante": 1, "bet": 1}','0.5.0');
INSERT INTO "sweeps" VALUES(8,'0374500f-602b-4e66-b4ee-dba652bc3c4d','2027-01-01 07:18:14',13,'144-tile wall',3,2,'{"play_out": "yes", "policy": "efficient"}','0.5.0');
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
INSERT INTO "tallies" VALUES(1,1,1,1,0);
INSERT INTO "tallies" VALUES(1,2,0,1,1);
INSERT INTO "tallies" VALUES(2,1,1,0,3);
INSERT INTO "tallies" VALUES(2,2,3,0,1);
INSERT INTO "tallies" VALUES(3,1,5,2,5);
INSERT INTO "tallies" VALUES(4,1,0,1,0);
INSERT INTO "tallies" VALUES(4,2,0,1,0);
INSERT INTO "tallies" VALUES(4,3,0,1,0);
INSERT INTO "tallies" VALUES(4,4,0,1,0);
INSERT INTO "tallies" VALUES(4,5,0,1,0);
INSERT INTO "tallies" VALUES(4,6,0,1,0);
INSERT INTO "tallies" VALUES(4,7,0,1,0);
INSERT INTO "tallies" VALUES(4,8,0,1,0);
INSERT INTO "tallies" VALUES(5,1,1,0,0);
INSERT INTO "tallies" VALUES(5,2,0,0,1);
INSERT INTO "tallies" VALUES(5,3,0,0,1);
INSERT INTO "tallies" VALUES(6,1,1,0,1);
INSERT INTO "tallies" VALUES(6,2,1,0,1);
INSERT INTO "tallies" VALUES(7,1,14,2,14);
INSERT INTO "tallies" VALUES(8,1,1,0,3);
INSERT INTO "tallies" VALUES(9,1,3,2,7);
INSERT INTO "tallies" VALUES(10,1,2,0,1);
INSERT INTO "tallies" VALUES(10,2,1,0,2);
INSERT INTO "tallies" VALUES(11,1,0,0,2);
INSERT INTO "tallies" VALUES(11,2,2,0,0);
INSERT INTO "tallies" VALUES(11,3,0,0,2);
INSERT INTO "tallies" VALUES(11,4,2,0,0);
INSERT INTO "tallies" VALUES(12,1,1,0,2);
INSERT INTO "tallies" VALUES(12,2,2,0,1);
INSERT INTO "tallies" VALUES(13,1,5,0,7);
INSERT INTO "tallies" VALUES(14,1,1,0,1);
INSERT INTO "tallies" VALUES(14,2,0,0,2);
INSERT INTO "tallies" VALUES(14,3,2,0,0);
INSERT INTO "tallies" VALUES(15,1,2,0,0);
INSERT INTO "tallies" VALUES(15,2,0,0,2);
INSERT INTO "tallies" VALUES(15,3,0,0,2);
INSERT INTO "tallies" VALUES(15,4,0,0,2);
CREATE TABLE tournament_entrants (
	tournament_id INTEGER NOT NULL, 
	entrant_no INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	max_hit INTEGER, 
	settings JSON, 
	behind_best DOUBLE, 
	is_repeatable BOOLEAN NOT NULL, 
	status TEXT NOT NULL, 
	reason TEXT, 
	trial_no INTEGER, 
	file TEXT, 
	line_no INTEGER, 
	line TEXT, 
	failed_at JSON, 
	CONSTRAINT pk_tournament_entrants PRIMARY KEY (tournament_id, entrant_no), 
	CONSTRAINT fk_tournament_entrants_tournaments FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tournament_entrants" VALUES(1,1,'20',20,NULL,1.95223846441583082089e-01,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(1,2,'ann',NULL,'{"strategy": "class/ann.py", "source": "def decide(view):\n    return \"hit\" if view.total <= 25 else \"stand\"\n", "sha256": "b7390a8d4dbf4876e79ac4b4c87ecc16f34e77bd04f711c89678e4e93d5f628b"}',0.070275005361173,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(1,3,'bob',NULL,'{"strategy": "class/bob.py", "source": "def decide(view):\n    return \"hit\" if view.total <= max(22, view.to_beat) else \"stand\"\n", "sha256": "9638f57432571c011cc6bfa35f7c92fffc709d263ac2454fb7dc90ae2e4db607"}',5.76697158435088355621e-02,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(1,4,'cy',NULL,'{"strategy": "class/cy.py", "source": "def decide(view):\n    return \"hit\" if view.totl <= 27 else \"stand\"\n", "sha256": "c18b61bd06a6b016c6329d9e1f19ef2d2eb35ebfb05ca683e7a5981f2129d0cf"}',NULL,1,'raised an error','AttributeError: ''JackBlackView'' object has no attribute ''totl''',1,'class/cy.py',2,'return "hit" if view.totl <= 27 else "stand"','{"table": ["cy", "cy"], "seed": 1}');
INSERT INTO "tournament_entrants" VALUES(2,1,'honest',NULL,'{"strategy": "honest"}',NULL,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(2,2,'random',NULL,'{"strategy": "random"}',NULL,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(3,1,'honest',NULL,'{"strategy": "honest"}',0.25,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(3,2,'nash.csv',NULL,'{"strategy": "nash.csv", "source": "seat,cards,history,pot,legal,action,chance\n1,J\u2660,,2,\"check, bet\",check,0.79999\n1,J\u2660,,2,\"check, bet\",bet,0.20001\n1,Q\u2660,,2,\"check, bet\",check,0.99997\n1,Q\u2660,,2,\"check, bet\",bet,3e-05\n1,K\u2660,,2,\"check, bet\",check,0.40158\n1,K\u2660,,2,\"check, bet\",bet,0.59842\n1,J\u2660,\"1 check, 2 bet\",3,\"fold, call\",fold,1.0\n1,Q\u2660,\"1 check, 2 bet\",3,\"fold, call\",fold,0.46782\n1,Q\u2660,\"1 check, 2 bet\",3,\"fold, call\",call,0.53218\n1,K\u2660,\"1 check, 2 bet\",3,\"fold, call\",call,1.0\n2,Q\u2660,1 bet,3,\"fold, call\",fold,0.66865\n2,Q\u2660,1 bet,3,\"fold, call\",call,0.33135\n2,K\u2660,1 bet,3,\"fold, call\",call,1.0\n2,J\u2660,1 bet,3,\"fold, call\",fold,1.0\n2,Q\u2660,1 check,2,\"check, bet\",check,0.99999\n2,Q\u2660,1 check,2,\"check, bet\",bet,1e-05\n2,K\u2660,1 check,2,\"check, bet\",bet,1.0\n2,J\u2660,1 check,2,\"check, bet\",check,0.6682\n2,J\u2660,1 check,2,\"check, bet\",bet,0.3318\n"}',0.000818494233,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(4,1,'greedy',NULL,'{"strategy": "greedy"}',NULL,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(4,2,'random',NULL,'{"strategy": "random"}',NULL,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "tournament_entrants" VALUES(4,3,'random#2',NULL,'{"strategy": "random"}',NULL,1,'ranked',NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE tournament_games (
	tournament_id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	file TEXT, 
	source TEXT NOT NULL, 
	modules JSON NOT NULL, 
	sha256 TEXT NOT NULL, 
	counters JSON NOT NULL, 
	goal TEXT, 
	house_seats INTEGER NOT NULL, lower_is_better BOOLEAN DEFAULT '0' NOT NULL, teams JSON, 
	CONSTRAINT pk_tournament_games PRIMARY KEY (tournament_id), 
	CONSTRAINT fk_tournament_games_tournaments FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE
);
INSERT INTO "tournament_games" VALUES(2,'Kuhn poker','kuhn.py','"""Kuhn poker: a game with choices and hidden cards. Each trial is one hand.

Both players put in an ante, and get one of three cards. A player may check or bet, and one who
faces a bet may call or fold. If nobody folds, the higher card takes the pot.

Try it:  jackblack-db game simulate kuhn.py --player Player1=honest --trials 10000
"""

import jackblack_db as jb

KING = 3


class Rules(jb.RuleSet):
    # Each rule becomes an option, such as --bet, and something that a sweep can vary.
    ante: int = jb.rule(1, "The chips that each player puts in first.", within=(1, 100))
    bet: int = jb.rule(1, "The size of a bet.", within=(1, 100))


def play(trial):
    """Play one trial. Its cards have been shuffled, and every card and choice is stored."""
    first, second = trial.seats
    for seat in trial.seats:
        seat.total = seat.draw().value

    stake, winner = trial.rules.ante, None
    for bettor, other in ((first, second), (second, first)):
        # `choose` asks the seat''s strategy, which sees its own cards and the choices so far.
        # Whatever else it may know is passed by name, as the pot is here.
        if bettor.choose(["check", "bet"], pot=2 * stake) == "bet":
            if other.choose(["fold", "call"], pot=2 * stake + trial.rules.bet) == "fold":
                winner = bettor
            else:
                stake += trial.rules.bet
            break

    if winner is None:
        winner = first if first.total > second.total else second
    for seat in trial.seats:
        seat.count("chips", stake if seat is winner else -stake)
    trial.end_round(winners=winner)


def honest(view):
    """Bet or call only with the king. Your own file would define this as `decide(view)`."""
    passive, bold = view.legal
    return bold if view.cards[0].value == KING else passive


# The tracker looks for this name. A seat plays at random unless it is given a strategy.
GAME = jb.Game(
    name="kuhn",
    title="Kuhn poker",
    cards=jb.playing_cards({"J": 1, "Q": 2, "K": KING}, suits=["spades"]),
    rules=Rules,
    play=play,
    seats=["Player1", "Player2"],
    strategies={"honest": honest},
    counters=["chips"],
    # Sweeps and comparisons then go by chips won, and not by hands won.
    goal="chips",
)
','{}','2b79615c701196751c62899fe733e4c2912d5c738ab5150b09efd80bf7089d3c','["chips"]','chips',0,0,NULL);
INSERT INTO "tournament_games" VALUES(3,'Kuhn poker','kuhn.py','"""Kuhn poker: a game with choices and hidden cards. Each trial is one hand.

Both players put in an ante, and get one of three cards. A player may check or bet, and one who
faces a bet may call or fold. If nobody folds, the higher card takes the pot.

Try it:  jackblack-db game simulate kuhn.py --player Player1=honest --trials 10000
"""

import jackblack_db as jb

KING = 3


class Rules(jb.RuleSet):
    # Each rule becomes an option, such as --bet, and something that a sweep can vary.
    ante: int = jb.rule(1, "The chips that each player puts in first.", within=(1, 100))
    bet: int = jb.rule(1, "The size of a bet.", within=(1, 100))


def play(trial):
    """Play one trial. Its cards have been shuffled, and every card and choice is stored."""
    first, second = trial.seats
    for seat in trial.seats:
        seat.total = seat.draw().value

    stake, winner = trial.rules.ante, None
    for bettor, other in ((first, second), (second, first)):
        # `choose` asks the seat''s strategy, which sees its own cards and the choices so far.
        # Whatever else it may know is passed by name, as the pot is here.
        if bettor.choose(["check", "bet"], pot=2 * stake) == "bet":
            if other.choose(["fold", "call"], pot=2 * stake + trial.rules.bet) == "fold":
                winner = bettor
            else:
                stake += trial.rules.bet
            break

    if winner is None:
        winner = first if first.total > second.total else second
    for seat in trial.seats:
        seat.count("chips", stake if seat is winner else -stake)
    trial.end_round(winners=winner)


def honest(view):
    """Bet or call only with the king. Your own file would define this as `decide(view)`."""
    passive, bold = view.legal
    return bold if view.cards[0].value == KING else passive


# The tracker looks for this name. A seat plays at random unless it is given a strategy.
GAME = jb.Game(
    name="kuhn",
    title="Kuhn poker",
    cards=jb.playing_cards({"J": 1, "Q": 2, "K": KING}, suits=["spades"]),
    rules=Rules,
    play=play,
    seats=["Player1", "Player2"],
    strategies={"honest": honest},
    counters=["chips"],
    # Sweeps and comparisons then go by chips won, and not by hands won.
    goal="chips",
)
','{}','2b79615c701196751c62899fe733e4c2912d5c738ab5150b09efd80bf7089d3c','["chips"]','chips',0,0,NULL);
CREATE TABLE tournament_seats (
	tournament_id INTEGER NOT NULL, 
	entrant_no INTEGER NOT NULL, 
	table_no INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	wins INTEGER, 
	ties INTEGER, 
	losses INTEGER, 
	by_block TEXT, 
	CONSTRAINT pk_tournament_seats PRIMARY KEY (tournament_id, entrant_no, table_no), 
	CONSTRAINT fk_tournament_seats_tournament_entrants FOREIGN KEY(tournament_id, entrant_no) REFERENCES tournament_entrants (tournament_id, entrant_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tournament_seats" VALUES(1,1,1,1,30,4,63,'{"wins":[0,1,0,1,2,1,0,1,1,1,1,1,1,2,0,1,2,2,0,1,1,2,1,1,1,0,3,0,0,2],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,1,1],"losses":[4,3,4,3,1,2,3,3,2,2,2,2,1,1,3,2,0,2,3,2,2,2,2,2,2,3,0,3,2,0],"busts":[1,0,1,0,0,0,0,0,0,0,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0]}');
INSERT INTO "tournament_seats" VALUES(1,1,3,2,39,8,63,'{"wins":[2,2,2,2,1,0,2,1,0,1,2,0,3,0,3,1,1,2,0,1,0,2,1,1,1,2,1,2,2,1],"ties":[0,0,1,0,0,1,0,1,0,0,0,1,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1,1],"losses":[2,2,1,2,2,3,1,2,4,2,1,3,1,3,0,3,2,2,3,2,4,2,3,3,3,2,2,1,0,2],"busts":[0,0,1,0,0,0,0,0,0,0,0,0,0,2,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0]}');
INSERT INTO "tournament_seats" VALUES(1,1,4,1,30,1,69,'{"wins":[0,1,0,0,1,2,0,1,2,2,0,0,1,2,0,1,1,1,1,1,1,1,1,2,1,0,2,1,1,3],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"losses":[4,3,4,3,2,1,3,3,1,1,4,3,1,1,3,3,2,3,2,2,2,3,2,2,2,3,1,3,2,0],"busts":[1,0,1,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,2,0]}');
INSERT INTO "tournament_seats" VALUES(1,1,5,2,32,3,63,'{"wins":[0,2,1,1,1,0,2,1,1,2,2,1,1,0,2,2,0,2,0,0,0,2,1,1,0,2,1,1,2,1],"ties":[0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,1,0],"losses":[4,2,2,3,2,3,1,2,2,1,1,1,2,3,1,1,3,1,3,3,4,2,3,2,3,1,2,2,0,3],"busts":[0,0,1,0,0,0,0,1,0,0,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0]}');
INSERT INTO "tournament_seats" VALUES(1,2,1,2,63,4,30,'{"wins":[4,3,4,3,1,2,3,3,2,2,2,2,1,1,3,2,0,2,3,2,2,2,2,2,2,3,0,3,2,0],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,1,1],"losses":[0,1,0,1,2,1,0,1,1,1,1,1,1,2,0,1,2,2,0,1,1,2,1,1,1,0,3,0,0,2],"busts":[0,1,0,0,0,1,0,1,0,0,1,0,1,1,0,1,1,2,0,0,1,1,1,1,1,0,2,0,0,2]}');
INSERT INTO "tournament_seats" VALUES(1,2,2,1,45,4,41,'{"wins":[2,3,1,1,1,3,0,2,2,1,2,3,1,2,1,0,2,0,1,2,2,2,2,0,1,2,1,1,1,3],"ties":[0,0,0,1,0,0,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0],"losses":[1,0,2,1,2,0,3,1,1,1,1,0,1,1,2,3,1,3,2,1,1,1,1,3,2,1,2,1,2,0],"busts":[0,0,1,0,0,0,0,1,0,0,0,0,1,0,0,1,1,1,0,0,0,1,0,1,0,1,1,1,2,0]}');
INSERT INTO "tournament_seats" VALUES(1,2,5,1,62,3,33,'{"wins":[4,2,2,3,2,3,1,2,2,1,1,1,2,2,1,1,3,1,3,3,4,2,3,2,3,1,2,2,0,3],"ties":[0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,1,0],"losses":[0,2,1,1,1,0,2,1,1,2,2,1,1,1,2,2,0,2,0,0,0,2,1,1,0,2,1,1,2,1],"busts":[0,0,1,1,0,0,0,1,1,1,1,1,1,1,0,2,0,1,0,0,0,1,1,1,0,1,0,1,2,1]}');
INSERT INTO "tournament_seats" VALUES(1,2,6,2,54,4,36,'{"wins":[1,1,4,3,1,1,3,2,1,2,2,2,1,1,3,3,0,3,2,1,2,2,1,2,2,3,0,3,2,0],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,1,1],"losses":[2,2,0,1,2,2,0,1,2,1,1,1,1,2,0,0,2,1,1,2,1,2,2,1,1,0,3,0,0,2],"busts":[1,2,0,0,0,1,0,0,0,0,0,0,1,1,0,0,1,1,1,2,1,1,2,1,1,0,1,0,0,2]}');
INSERT INTO "tournament_seats" VALUES(1,3,2,2,40,4,46,'{"wins":[1,0,2,1,2,0,3,1,1,1,1,0,1,1,2,3,1,3,2,1,1,1,1,3,2,1,1,1,2,0],"ties":[0,0,0,1,0,0,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0],"losses":[2,3,1,1,1,3,0,2,2,1,2,3,1,2,1,0,2,0,1,2,2,2,2,0,1,2,2,1,1,3],"busts":[2,3,1,1,1,3,0,2,2,1,2,3,1,2,1,0,2,0,1,2,2,2,2,0,1,2,2,1,1,3]}');
INSERT INTO "tournament_seats" VALUES(1,3,3,1,62,8,40,'{"wins":[2,2,1,2,2,3,1,2,4,2,1,3,1,2,0,3,2,2,3,2,4,2,3,3,3,2,2,1,0,2],"ties":[0,0,1,0,0,1,0,1,0,0,0,1,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1,1],"losses":[2,2,2,2,1,0,2,1,0,1,2,0,3,1,3,1,1,2,0,1,0,2,1,1,1,2,1,2,2,1],"busts":[1,0,0,0,0,0,0,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,1,1,0,1,0,0,2,0]}');
INSERT INTO "tournament_seats" VALUES(1,3,4,2,69,1,30,'{"wins":[4,3,4,3,2,1,3,3,1,1,4,3,1,1,3,3,2,3,2,2,2,3,2,2,2,3,1,3,2,0],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"losses":[0,1,0,0,1,2,0,1,2,2,0,0,1,2,0,1,1,1,1,1,1,1,1,2,1,0,2,1,1,3],"busts":[0,1,0,0,1,2,0,1,2,2,0,0,1,2,0,1,1,1,1,1,1,1,1,2,1,0,2,1,1,3]}');
INSERT INTO "tournament_seats" VALUES(1,3,6,1,36,4,54,'{"wins":[2,2,0,1,2,2,0,1,2,1,1,1,1,2,0,0,2,1,1,2,1,2,2,1,1,0,3,0,0,2],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,1,1],"losses":[1,1,4,3,1,1,3,2,1,2,2,2,1,1,3,3,0,3,2,1,2,2,1,2,2,3,0,3,2,0],"busts":[0,0,1,0,0,0,0,0,1,0,1,0,1,0,0,1,0,0,0,0,0,0,0,1,0,0,0,0,2,0]}');
INSERT INTO "tournament_seats" VALUES(2,1,1,1,13,0,17,'{"wins":[1,0,0,0,1,0,0,0,0,0,0,0,1,0,1,1,1,1,1,0,0,1,0,0,1,1,1,0,1,0],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"losses":[0,1,1,1,0,1,1,1,1,1,1,1,0,1,0,0,0,0,0,1,1,0,1,1,0,0,0,1,0,1],"chips":[2,-1,-1,-1,1,-1,-1,-1,-1,-1,-1,-1,1,-1,1,1,2,1,1,-1,-1,2,-1,-1,1,2,2,-1,2,-1]}');
INSERT INTO "tournament_seats" VALUES(2,1,2,2,11,0,19,'{"wins":[0,1,1,0,0,1,1,0,1,1,0,1,0,1,0,0,0,0,0,0,1,0,1,0,0,0,0,1,0,0],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"losses":[1,0,0,1,1,0,0,1,0,0,1,0,1,0,1,1,1,1,1,1,0,1,0,1,1,1,1,0,1,1],"chips":[-1,1,1,-1,-1,1,1,-1,2,2,-1,2,-1,2,-1,-1,-1,-1,-1,-1,2,-1,2,-1,-1,-1,-1,1,-1,-1]}');
INSERT INTO "tournament_seats" VALUES(2,2,1,2,17,0,13,'{"wins":[0,1,1,1,0,1,1,1,1,1,1,1,0,1,0,0,0,0,0,1,1,0,1,1,0,0,0,1,0,1],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"losses":[1,0,0,0,1,0,0,0,0,0,0,0,1,0,1,1,1,1,1,0,0,1,0,0,1,1,1,0,1,0],"chips":[-2,1,1,1,-1,1,1,1,1,1,1,1,-1,1,-1,-1,-2,-1,-1,1,1,-2,1,1,-1,-2,-2,1,-2,1]}');
INSERT INTO "tournament_seats" VALUES(2,2,2,1,19,0,11,'{"wins":[1,0,0,1,1,0,0,1,0,0,1,0,1,0,1,1,1,1,1,1,0,1,0,1,1,1,1,0,1,1],"ties":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"losses":[0,1,1,0,0,1,1,0,1,1,0,1,0,1,0,0,0,0,0,0,1,0,1,0,0,0,0,1,0,0],"chips":[1,-1,-1,1,1,-1,-1,1,-2,-2,1,-2,1,-2,1,1,1,1,1,1,-2,1,-2,1,1,1,1,-1,1,1]}');
INSERT INTO "tournament_seats" VALUES(3,1,1,1,2,0,3,'{"wins":[1,0,0,0,1],"ties":[0,0,0,0,0],"losses":[0,1,1,1,0],"chips":[1,-1,-1,-1,1]}');
INSERT INTO "tournament_seats" VALUES(3,1,2,2,2,0,3,'{"wins":[0,1,1,0,0],"ties":[0,0,0,0,0],"losses":[1,0,0,1,1],"chips":[-1,1,1,-1,-1]}');
INSERT INTO "tournament_seats" VALUES(3,2,1,2,3,0,2,'{"wins":[0,1,1,1,0],"ties":[0,0,0,0,0],"losses":[1,0,0,0,1],"chips":[-1,1,1,1,-1]}');
INSERT INTO "tournament_seats" VALUES(3,2,2,1,3,0,2,'{"wins":[1,0,0,1,1],"ties":[0,0,0,0,0],"losses":[0,1,1,0,0],"chips":[1,-1,-1,1,1]}');
INSERT INTO "tournament_seats" VALUES(4,1,1,1,2,0,0,'{"wins":[1,1],"ties":[0,0],"losses":[0,0],"wins_as_landlord":[0,1],"games_as_landlord":[0,1],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,12],"points_as_landlord":[0,12],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,1,2,3,1,1,0,'{"wins":[1,0],"ties":[0,1],"losses":[0,0],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,0],"points_as_landlord":[0,0],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,1,3,2,1,1,0,'{"wins":[1,0],"ties":[0,1],"losses":[0,0],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,0],"points_as_landlord":[0,0],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,1,4,1,2,0,0,'{"wins":[1,1],"ties":[0,0],"losses":[0,0],"wins_as_landlord":[0,1],"games_as_landlord":[0,1],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,12],"points_as_landlord":[0,12],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,1,5,2,1,1,0,'{"wins":[1,0],"ties":[0,1],"losses":[0,0],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,0],"points_as_landlord":[0,0],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,1,6,3,1,1,0,'{"wins":[1,0],"ties":[0,1],"losses":[0,0],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,0],"points_as_landlord":[0,0],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,2,1,2,1,0,1,'{"wins":[1,0],"ties":[0,0],"losses":[0,1],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,1],"points":[3,-6],"points_as_landlord":[0,0],"points_as_peasant":[3,-6]}');
INSERT INTO "tournament_seats" VALUES(4,2,2,1,0,1,1,'{"wins":[0,0],"ties":[0,1],"losses":[1,0],"wins_as_landlord":[0,0],"games_as_landlord":[1,0],"wins_as_peasant":[0,0],"games_as_peasant":[0,0],"points":[-6,0],"points_as_landlord":[-6,0],"points_as_peasant":[0,0]}');
INSERT INTO "tournament_seats" VALUES(4,2,3,3,1,1,0,'{"wins":[1,0],"ties":[0,1],"losses":[0,0],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,0],"points_as_landlord":[0,0],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,2,4,3,0,0,2,'{"wins":[0,0],"ties":[0,0],"losses":[1,1],"wins_as_landlord":[0,0],"games_as_landlord":[1,0],"wins_as_peasant":[0,0],"games_as_peasant":[0,1],"points":[-6,-6],"points_as_landlord":[-6,0],"points_as_peasant":[0,-6]}');
INSERT INTO "tournament_seats" VALUES(4,2,5,1,0,1,1,'{"wins":[0,0],"ties":[0,1],"losses":[1,0],"wins_as_landlord":[0,0],"games_as_landlord":[1,0],"wins_as_peasant":[0,0],"games_as_peasant":[0,0],"points":[-6,0],"points_as_landlord":[-6,0],"points_as_peasant":[0,0]}');
INSERT INTO "tournament_seats" VALUES(4,2,6,2,1,1,0,'{"wins":[1,0],"ties":[0,1],"losses":[0,0],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,0],"points_as_landlord":[0,0],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,3,1,3,0,0,2,'{"wins":[0,0],"ties":[0,0],"losses":[1,1],"wins_as_landlord":[0,0],"games_as_landlord":[1,0],"wins_as_peasant":[0,0],"games_as_peasant":[0,1],"points":[-6,-6],"points_as_landlord":[-6,0],"points_as_peasant":[0,-6]}');
INSERT INTO "tournament_seats" VALUES(4,3,2,2,1,1,0,'{"wins":[1,0],"ties":[0,1],"losses":[0,0],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,0],"points_as_landlord":[0,0],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,3,3,1,0,1,1,'{"wins":[0,0],"ties":[0,1],"losses":[1,0],"wins_as_landlord":[0,0],"games_as_landlord":[1,0],"wins_as_peasant":[0,0],"games_as_peasant":[0,0],"points":[-6,0],"points_as_landlord":[-6,0],"points_as_peasant":[0,0]}');
INSERT INTO "tournament_seats" VALUES(4,3,4,2,1,0,1,'{"wins":[1,0],"ties":[0,0],"losses":[0,1],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,1],"points":[3,-6],"points_as_landlord":[0,0],"points_as_peasant":[3,-6]}');
INSERT INTO "tournament_seats" VALUES(4,3,5,3,1,1,0,'{"wins":[1,0],"ties":[0,1],"losses":[0,0],"wins_as_landlord":[0,0],"games_as_landlord":[0,0],"wins_as_peasant":[1,0],"games_as_peasant":[1,0],"points":[3,0],"points_as_landlord":[0,0],"points_as_peasant":[3,0]}');
INSERT INTO "tournament_seats" VALUES(4,3,6,1,0,1,1,'{"wins":[0,0],"ties":[0,1],"losses":[1,0],"wins_as_landlord":[0,0],"games_as_landlord":[1,0],"wins_as_peasant":[0,0],"games_as_peasant":[0,0],"points":[-6,0],"points_as_landlord":[-6,0],"points_as_peasant":[0,0]}');
CREATE TABLE tournament_standings (
	tournament_id INTEGER NOT NULL, 
	entrant_no INTEGER NOT NULL, 
	rank INTEGER NOT NULL, 
	win_rate DOUBLE, 
	win_low DOUBLE, 
	win_high DOUBLE, 
	goal DOUBLE, 
	goal_low DOUBLE, 
	goal_high DOUBLE, is_leader BOOLEAN, strategy_hash TEXT, 
	CONSTRAINT pk_tournament_standings PRIMARY KEY (tournament_id, entrant_no), 
	CONSTRAINT fk_tournament_standings_tournament_entrants FOREIGN KEY(tournament_id, entrant_no) REFERENCES tournament_entrants (tournament_id, entrant_no) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tournament_standings" VALUES(1,1,3,3.22588604326454087001e-01,2.7616862322805074692e-01,3.69008585424857427081e-01,NULL,NULL,NULL,0,NULL);
INSERT INTO "tournament_standings" VALUES(1,2,1,5.89151420603336806181e-01,5.38334235771029567807e-01,0.639968605435644,NULL,NULL,NULL,1,'b7390a8d4dbf4876e79ac4b4c87ecc16f34e77bd04f711c89678e4e93d5f628b');
INSERT INTO "tournament_standings" VALUES(1,3,1,5.20264882871265821329e-01,4.82141820142238053392e-01,5.58387945600293589265e-01,NULL,NULL,NULL,0,'9638f57432571c011cc6bfa35f7c92fffc709d263ac2454fb7dc90ae2e4db607');
INSERT INTO "tournament_standings" VALUES(2,1,1,0.4,2.78271682315167523391e-01,5.34546128108111640031e-01,0.0,-2.08019332786070043628e-01,2.08019332786070043628e-01,1,NULL);
INSERT INTO "tournament_standings" VALUES(2,2,1,0.6,4.65453871891888359968e-01,7.21728317684832476608e-01,0.0,-2.08019332786070043628e-01,2.08019332786070043628e-01,1,NULL);
INSERT INTO "tournament_standings" VALUES(3,1,1,0.4,NULL,NULL,-0.2,NULL,NULL,0,NULL);
INSERT INTO "tournament_standings" VALUES(3,2,1,0.6,NULL,NULL,0.2,NULL,NULL,1,'a12e193f29760f2371f1d38e20e8524dab018ec30fb1f84a7f110df96367db74');
INSERT INTO "tournament_standings" VALUES(4,1,1,6.66666666666666629659e-01,NULL,NULL,3.5,NULL,NULL,1,NULL);
INSERT INTO "tournament_standings" VALUES(4,2,1,0.25,NULL,NULL,-1.75,NULL,NULL,0,NULL);
INSERT INTO "tournament_standings" VALUES(4,3,1,0.25,NULL,NULL,-1.75,NULL,NULL,0,NULL);
CREATE TABLE tournament_tags (
	tournament_id INTEGER NOT NULL, 
	tag TEXT NOT NULL, 
	CONSTRAINT pk_tournament_tags PRIMARY KEY (tournament_id, tag), 
	CONSTRAINT fk_tournament_tags_tournaments FOREIGN KEY(tournament_id) REFERENCES tournaments (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tournament_tags" VALUES(1,'week3');
CREATE TABLE tournaments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	uid TEXT NOT NULL, 
	created_at TEXT NOT NULL, 
	game TEXT NOT NULL, 
	label TEXT, 
	note TEXT, 
	deck_id INTEGER NOT NULL, 
	deck_source TEXT NOT NULL, 
	seed INTEGER NOT NULL, 
	trials INTEGER NOT NULL, 
	rules JSON NOT NULL, 
	version TEXT NOT NULL, 
	seats INTEGER NOT NULL, 
	house JSON NOT NULL, 
	blocks INTEGER NOT NULL, 
	precision DOUBLE, 
	time_limit DOUBLE NOT NULL, 
	CONSTRAINT ck_tournaments_trials CHECK (trials > 0), 
	CONSTRAINT fk_tournaments_decks FOREIGN KEY(deck_id) REFERENCES decks (id), 
	CONSTRAINT uq_tournaments_label UNIQUE (label), 
	CONSTRAINT uq_tournaments_uid UNIQUE (uid)
);
INSERT INTO "tournaments" VALUES(1,'3fe393c9-64b6-49a2-9414-99ec058036e7','2026-12-29 05:38:41','jackblack','class',NULL,6,'small.deck',1,30,'{"symbols": "mixed", "last_round": "finish"}','0.3.0',2,'[]',30,NULL,2.0);
INSERT INTO "tournaments" VALUES(2,'1d2f53fa-eacf-4bce-94b9-0540e24a3739','2026-12-29 05:38:44','kuhn',NULL,NULL,5,'3-card deck',1,30,'{"ante": 1, "bet": 1}','0.3.0',2,'[]',30,NULL,2.0);
INSERT INTO "tournaments" VALUES(3,'d044414c-3f98-4edc-b0b9-4a9308b325dc','2027-01-01 03:34:59','kuhn',NULL,NULL,5,'3-card deck',1,5,'{"ante": 1, "bet": 1}','0.5.0',2,'[]',5,NULL,2.0);
INSERT INTO "tournaments" VALUES(4,'9f05b838-ddb9-4da8-b510-c5d102751fb6','2027-01-01 07:18:14','doudizhu',NULL,NULL,4,'54-card deck',3,2,'{"policy": "greedy", "bidding": "yes"}','0.5.0',3,'[]',2,NULL,2.0);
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
INSERT INTO "trials" VALUES(2,1,1,2,'exhausted');
INSERT INTO "trials" VALUES(2,2,3,2,'reset');
INSERT INTO "trials" VALUES(3,1,1,12,'played');
INSERT INTO "trials" VALUES(4,1,1,4,'turn-limit');
INSERT INTO "trials" VALUES(5,1,1,1,'out');
INSERT INTO "trials" VALUES(6,1,1,1,'played');
INSERT INTO "trials" VALUES(6,2,2,1,'played');
INSERT INTO "trials" VALUES(7,1,1,30,'played');
INSERT INTO "trials" VALUES(8,1,1,4,'played');
INSERT INTO "trials" VALUES(9,1,1,12,'played');
INSERT INTO "trials" VALUES(10,1,1,1,'played');
INSERT INTO "trials" VALUES(10,2,2,1,'played');
INSERT INTO "trials" VALUES(10,3,3,1,'played');
INSERT INTO "trials" VALUES(11,1,1,1,'played');
INSERT INTO "trials" VALUES(11,2,2,1,'played');
INSERT INTO "trials" VALUES(12,1,1,1,'played');
INSERT INTO "trials" VALUES(12,2,2,1,'played');
INSERT INTO "trials" VALUES(12,3,3,1,'played');
INSERT INTO "trials" VALUES(13,1,1,12,'played');
INSERT INTO "trials" VALUES(14,1,1,1,'out');
INSERT INTO "trials" VALUES(14,2,2,1,'out');
INSERT INTO "trials" VALUES(15,1,1,1,'won');
INSERT INTO "trials" VALUES(15,2,2,1,'won');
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
INSERT INTO "war_draws" VALUES(4,1,4,1,0,1);
INSERT INTO "war_draws" VALUES(4,1,5,1,0,1);
INSERT INTO "war_draws" VALUES(4,1,6,1,0,1);
INSERT INTO "war_draws" VALUES(4,1,7,1,0,1);
INSERT INTO "war_draws" VALUES(4,1,8,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,1,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,2,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,3,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,4,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,5,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,6,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,7,1,0,1);
INSERT INTO "war_draws" VALUES(4,2,8,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,1,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,2,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,3,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,4,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,5,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,6,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,7,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,7,2,1,0);
INSERT INTO "war_draws" VALUES(4,3,7,3,1,0);
INSERT INTO "war_draws" VALUES(4,3,7,4,1,0);
INSERT INTO "war_draws" VALUES(4,3,7,5,1,1);
INSERT INTO "war_draws" VALUES(4,3,8,1,0,1);
INSERT INTO "war_draws" VALUES(4,3,8,2,1,0);
INSERT INTO "war_draws" VALUES(4,3,8,3,1,0);
INSERT INTO "war_draws" VALUES(4,3,8,4,1,1);
INSERT INTO "war_draws" VALUES(4,4,1,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,2,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,3,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,4,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,5,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,6,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,7,1,0,1);
INSERT INTO "war_draws" VALUES(4,4,8,1,0,1);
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
INSERT INTO "wars" VALUES(4,3,1,14,2);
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
CREATE VIEW tournament_results AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT e.tournament_id, t.label, t.game, s.rank, e.name,
    CAST(iif(e.status = 'ranked' AND s.rank IS NULL, 'unfinished', e.status) AS TEXT) AS status,
    CAST((SELECT sum(wins) FROM tournament_seats
          WHERE tournament_id = e.tournament_id AND entrant_no = e.entrant_no) AS INTEGER) AS wins,
    CAST((SELECT sum(ties) FROM tournament_seats
          WHERE tournament_id = e.tournament_id AND entrant_no = e.entrant_no) AS INTEGER) AS ties,
    CAST((SELECT sum(losses) FROM tournament_seats
          WHERE tournament_id = e.tournament_id AND entrant_no = e.entrant_no) AS INTEGER) AS losses,
    s.win_rate, s.win_low, s.win_high, s.goal, s.goal_low, s.goal_high, e.behind_best,
    e.reason, e.trial_no, e.file, e.line_no, e.line
FROM tournament_entrants e
JOIN tournaments t ON t.id = e.tournament_id
LEFT JOIN tournament_standings s
    ON s.tournament_id = e.tournament_id AND s.entrant_no = e.entrant_no;
CREATE VIEW hand_count_details AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT g.run_id, o.trial_no, h.round_no, h.seat, p.name, CAST(c.value AS TEXT) AS counter,
    CAST(coalesce((SELECT amount FROM hand_counts
                   WHERE run_id = h.run_id AND round_no = h.round_no AND seat = h.seat
                     AND counter = c.value), 0) AS INTEGER) AS amount
FROM run_games g
CROSS JOIN json_each(iif(json_valid(g.counters), g.counters, '[]')) c
CROSS JOIN hands h ON h.run_id = g.run_id
CROSS JOIN rounds o ON o.run_id = h.run_id AND o.round_no = h.round_no
CROSS JOIN players p ON p.run_id = h.run_id AND p.seat = h.seat
WHERE h.outcome IS NOT NULL;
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
    CAST((SELECT group_concat(name, ', ') FROM (
            SELECT p.name FROM run_standings s JOIN players p USING (run_id, seat)
            WHERE s.run_id = r.id AND s.is_leader
            ORDER BY s.seat)) AS TEXT) AS leader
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
    ) AS TEXT) AS strategy,
    CAST((SELECT objective FROM run_standings s WHERE (s.run_id, s.seat) = (t.run_id, t.seat)) AS TEXT) AS objective,
    CAST((SELECT value FROM run_standings s WHERE (s.run_id, s.seat) = (t.run_id, t.seat)) AS REAL) AS value
FROM tallies t
JOIN players p USING (run_id, seat)
JOIN runs r ON r.id = t.run_id;
CREATE VIEW sweep_results AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT sweep_id, label, game, point_no, settings, scope,
    CAST(nullif(seat, 0) AS INTEGER) AS seat,
    CAST((SELECT name FROM sweep_players p
          WHERE p.sweep_id = g.sweep_id AND p.seat = player AND scope = 'player') AS TEXT) AS name,
    name AS measure,
    CAST(iif(y IS NULL, x, r) AS REAL) AS value,
    CAST(iif(CASE WHEN game = 'blackjack' AND kind = 'return' AND json_valid(g.players)
        AND json_valid(g.rules) THEN EXISTS (
        SELECT 1 FROM (
            SELECT one.key + 1 AS place, json_extract(one.value, '$.settings.bet') AS bet,
                CAST(json_extract(one.value, '$.settings.bankroll') AS REAL) AS bankroll, json_extract(g.rules, '$.rounds') AS rounds,
                json_extract(one.value, '$.settings.staking') AS staking, json_extract(one.value, '$.settings.strategy') AS strategy,
                json_extract(one.value, '$.settings.source') || coalesce((SELECT group_concat(value) FROM json_each(one.value, '$.settings.modules')), '') AS code
            FROM json_each(g.players) one)
        WHERE (scope = 'seat' OR place = player) AND CASE
            WHEN staking IS NOT NULL THEN bet LIKE 'martingale%' OR instr(code, '.bankroll') OR instr(code, 'bankroll=') OR instr(code, '"bankroll"') OR instr(code, '''bankroll''') OR instr(code, 'getattr(view') OR instr(code, '_asdict') OR instr(code, 'view[')
                OR strategy LIKE '%()' AND NOT instr(code, 'def bet')
            WHEN bet LIKE 'martingale%' THEN (SELECT trials FROM sweeps WHERE id = g.sweep_id)
            * (1 + (rounds - min(log2(max(min(coalesce(CAST(json_extract(g.rules, '$.max_bet') AS REAL), 1e7),
                iif(json_extract(g.rules, '$.credit') IS 'yes', 1e7, bankroll + rounds * CAST(substr(bet, 12) AS REAL) / 2)) / CAST(substr(bet, 12) AS REAL), 1)), rounds)) * 0.43) * pow(0.52, min(log2(max(min(coalesce(CAST(json_extract(g.rules, '$.max_bet') AS REAL), 1e7),
                iif(json_extract(g.rules, '$.credit') IS 'yes', 1e7, bankroll + rounds * CAST(substr(bet, 12) AS REAL) / 2)) / CAST(substr(bet, 12) AS REAL), 1)), rounds)) < 30
        END) END,
        NULL, iif(is_rate AND v IS NOT NULL AND min(r, 1 - r) * m < 30, iif((r - 0.5 / m) > 0, ((r - 0.5 / m) + (3.8414588206941254 / m) / 2 - sqrt((3.8414588206941254 / m) * ((r - 0.5 / m) * (1 - (r - 0.5 / m)) + (3.8414588206941254 / m) / 4))) / (1 + (3.8414588206941254 / m)), 0), r - (1.959963984540054 + (2.372271230298562 + (2.8224986157396112 + (2.555849679507722 + 1.5895340533938225 / (n - 1)) / (n - 1)) / (n - 1)) / (n - 1)) * sqrt(v))) AS REAL) AS low,
    CAST(iif(CASE WHEN game = 'blackjack' AND kind = 'return' AND json_valid(g.players)
        AND json_valid(g.rules) THEN EXISTS (
        SELECT 1 FROM (
            SELECT one.key + 1 AS place, json_extract(one.value, '$.settings.bet') AS bet,
                CAST(json_extract(one.value, '$.settings.bankroll') AS REAL) AS bankroll, json_extract(g.rules, '$.rounds') AS rounds,
                json_extract(one.value, '$.settings.staking') AS staking, json_extract(one.value, '$.settings.strategy') AS strategy,
                json_extract(one.value, '$.settings.source') || coalesce((SELECT group_concat(value) FROM json_each(one.value, '$.settings.modules')), '') AS code
            FROM json_each(g.players) one)
        WHERE (scope = 'seat' OR place = player) AND CASE
            WHEN staking IS NOT NULL THEN bet LIKE 'martingale%' OR instr(code, '.bankroll') OR instr(code, 'bankroll=') OR instr(code, '"bankroll"') OR instr(code, '''bankroll''') OR instr(code, 'getattr(view') OR instr(code, '_asdict') OR instr(code, 'view[')
                OR strategy LIKE '%()' AND NOT instr(code, 'def bet')
            WHEN bet LIKE 'martingale%' THEN (SELECT trials FROM sweeps WHERE id = g.sweep_id)
            * (1 + (rounds - min(log2(max(min(coalesce(CAST(json_extract(g.rules, '$.max_bet') AS REAL), 1e7),
                iif(json_extract(g.rules, '$.credit') IS 'yes', 1e7, bankroll + rounds * CAST(substr(bet, 12) AS REAL) / 2)) / CAST(substr(bet, 12) AS REAL), 1)), rounds)) * 0.43) * pow(0.52, min(log2(max(min(coalesce(CAST(json_extract(g.rules, '$.max_bet') AS REAL), 1e7),
                iif(json_extract(g.rules, '$.credit') IS 'yes', 1e7, bankroll + rounds * CAST(substr(bet, 12) AS REAL) / 2)) / CAST(substr(bet, 12) AS REAL), 1)), rounds)) < 30
        END) END,
        NULL, iif(is_rate AND v IS NOT NULL AND min(r, 1 - r) * m < 30, 1 - iif((1 - r - 0.5 / m) > 0, ((1 - r - 0.5 / m) + (3.8414588206941254 / m) / 2 - sqrt((3.8414588206941254 / m) * ((1 - r - 0.5 / m) * (1 - (1 - r - 0.5 / m)) + (3.8414588206941254 / m) / 4))) / (1 + (3.8414588206941254 / m)), 0), r + (1.959963984540054 + (2.372271230298562 + (2.8224986157396112 + (2.555849679507722 + 1.5895340533938225 / (n - 1)) / (n - 1)) / (n - 1)) / (n - 1)) * sqrt(v))) AS REAL) AS high,
    CAST(x AS INTEGER) AS numerator,
    CAST(y AS INTEGER) AS denominator,
    CAST(EXISTS (SELECT 1 FROM sweep_standings s
          WHERE (s.sweep_id, s.point_no, s.seat) = (g.sweep_id, g.point_no, player)
            AND s.objective = sweep_measures.name AND scope != 'seat') AS INTEGER) AS is_objective,
    CAST((SELECT standing FROM sweep_standings s
          WHERE (s.sweep_id, s.point_no, s.seat) = (g.sweep_id, g.point_no, player)
            AND s.objective = sweep_measures.name AND scope != 'seat') AS TEXT) AS standing
FROM (SELECT *, seat AS player FROM (
    SELECT *, 1.0 * iif(v > 0 AND r > 0 AND r < 1, min(y, r * (1 - r) / v), y) AS m
    FROM (
    SELECT *, iif(n >= 30, coalesce(rotated, max(xx - 2 * r * xy + r * r * yy, 0) / y / y) * n / (n - 1), NULL) AS v
    FROM (
    SELECT sweep_id, point_no, measure_no, seat, kind = 'rate' AS is_rate, count(*) AS n,
        sum(x) AS x, sum(y) AS y, coalesce((SELECT avg(ratio) FROM (
            SELECT total(numerator) / total(denominator) AS ratio
            FROM sweep_rotations
            WHERE (sweep_id, point_no, measure_no, seat)
                = (b.sweep_id, b.point_no, b.measure_no, b.seat)
            GROUP BY rotation_no)), total(x) / total(y)) AS r,
        total(x * x) AS xx, total(x * y) AS xy, total(y * y) AS yy,
        (SELECT sum(residual * residual) FROM (
          SELECT avg((numerator - all_x / all_y * denominator) / all_y) AS residual FROM (
            SELECT block_no, numerator, denominator,
                total(numerator) OVER (PARTITION BY rotation_no) AS all_x,
                total(denominator) OVER (PARTITION BY rotation_no) AS all_y
            FROM sweep_rotations
            WHERE (sweep_id, point_no, measure_no, seat)
                = (b.sweep_id, b.point_no, b.measure_no, b.seat))
          GROUP BY block_no)) AS rotated
    FROM (
    SELECT sweep_id, point_no, measure_no, seat, kind, numerator AS x, denominator AS y
    FROM sweep_samples JOIN sweep_measures USING (sweep_id, measure_no)) b
    GROUP BY sweep_id, point_no, measure_no, seat
    UNION ALL
    SELECT sweep_id, point_no, measure_no, seat, kind = 'rate' AS is_rate, count(*) AS n,
        sum(x) AS x, sum(y) AS y, coalesce((SELECT avg(ratio) FROM (
            SELECT total(numerator) / total(denominator) AS ratio
            FROM sweep_rotations
            WHERE (sweep_id, point_no, measure_no, seat)
                = (b.sweep_id, b.point_no, b.measure_no, b.seat)
            GROUP BY rotation_no)), total(x) / total(y)) AS r,
        total(x * x) AS xx, total(x * y) AS xy, total(y * y) AS yy,
        (SELECT sum(residual * residual) FROM (
          SELECT avg((numerator - all_x / all_y * denominator) / all_y) AS residual FROM (
            SELECT block_no, numerator, denominator,
                total(numerator) OVER (PARTITION BY rotation_no) AS all_x,
                total(denominator) OVER (PARTITION BY rotation_no) AS all_y
            FROM sweep_rotations
            WHERE (sweep_id, point_no, measure_no, seat)
                = (b.sweep_id, b.point_no, b.measure_no, b.seat))
          GROUP BY block_no)) AS rotated
    FROM (
    SELECT sweep_id, point_no, measure_no, seat, kind,
        CASE name WHEN 'win_rate' THEN wins WHEN 'tie_rate' THEN ties
                  WHEN 'loss_rate' THEN losses ELSE busts END AS x,
        wins + ties + losses AS y
    FROM sweep_counts JOIN sweep_measures USING (sweep_id)
    WHERE scope = 'player' AND name IN ('win_rate', 'tie_rate', 'loss_rate', 'bust_rate')) b
    GROUP BY sweep_id, point_no, measure_no, seat))))
CROSS JOIN sweep_details USING (sweep_id)
CROSS JOIN sweep_grid g USING (sweep_id, point_no)
CROSS JOIN sweep_measures USING (sweep_id, measure_no)
UNION ALL
SELECT sweep_id, label, game, point_no, settings, CAST('player' AS TEXT), CAST(seat AS INTEGER),
    CAST(name AS TEXT), objective, CAST(value AS REAL), CAST(low AS REAL), CAST(high AS REAL),
    CAST(NULL AS INTEGER), CAST(NULL AS INTEGER), CAST(1 AS INTEGER), CAST(standing AS TEXT)
FROM sweep_standings s
CROSS JOIN sweep_details USING (sweep_id)
CROSS JOIN sweep_grid USING (sweep_id, point_no)
CROSS JOIN sweep_players USING (sweep_id, seat)
WHERE objective NOT IN (SELECT name FROM sweep_measures WHERE sweep_id = s.sweep_id);
CREATE VIEW results AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT * FROM study_results;
CREATE VIEW marking_results AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT s.marking_id, m.label, m.created_at, s.name AS student, s.student_id,
    s.score, s.max_score, s.extra_credit_score,
    CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = 'start-up') AS REAL) AS start_up_score,
    CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = 'dealing') AS REAL) AS dealing_score,
    CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = 'word-values') AS REAL) AS word_values_score,
    CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = 'symbols') AS REAL) AS symbols_score,
    CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = 'hitting') AS REAL) AS hitting_score,
    CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = 'results') AS REAL) AS results_score,
    CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = 'last-round') AS REAL) AS last_round_score,
    CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = 'tally') AS REAL) AS tally_score,
    CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = 'analysis') AS REAL) AS analysis_score,
    s.matches, s.trouble, s.cause, s.hint, s.reason, s.file, s.source_hash
FROM marking_students s
JOIN markings m ON m.id = s.marking_id;
CREATE VIEW marks AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT * FROM marking_results;
CREATE VIEW study_results AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT
    CAST('run' AS TEXT) AS kind,
    w.id AS id,
    CAST(w.label AS TEXT) AS label,
    CAST(w.created_at AS TEXT) AS created_at,
    CAST(w.game AS TEXT) AS game,
    CAST(iif(json_valid(w.rules), json_patch(CASE w.game
        WHEN 'jackblack' THEN '{"symbols": "mixed", "last_round": "finish", "target": 31}'
        WHEN 'doudizhu' THEN '{"bidding": "no"}'
        WHEN 'mahjong' THEN '{"play_out": "no", "policy": "efficient"}'
        WHEN 'war' THEN '{"return": "shuffled", "max_turns": 100000, "stop_after": 0}'
        WHEN 'blackjack' THEN '{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 6, "soft_17": "stand", "penetration": 0.75, "max_bet": null, "natural_pays": "3:2", "double": "any", "das": "yes", "split_hands": 4, "surrender": "none", "resplit_aces": "no", "hit_split_aces": "no", "hole_card": "peek", "credit": "no", "below_bets": "lowest", "rounds_per_hour": 100}'
        ELSE '{}' END, w.rules), NULL) AS TEXT) AS rules,
    CAST(w.deck_id AS INTEGER) AS deck_id,
    CAST(w.seed AS INTEGER) AS seed,
    CAST(w.trials AS INTEGER) AS trials,
    CAST(NULL AS INTEGER) AS point_no,
    CAST(NULL AS TEXT) AS settings,
    CAST(p.seat AS INTEGER) AS seat,
    CAST(p.name AS TEXT) AS name,
    CAST(coalesce(p.max_hit,
        iif(json_valid(p.settings), json_extract(p.settings, '$.strategy'), NULL),
        iif(json_valid(w.rules), json_extract(w.rules, '$.policy'), NULL)) AS TEXT) AS strategy,
    CAST(s.strategy_hash AS TEXT) AS strategy_hash,
    CAST(s.objective AS TEXT) AS objective,
    CAST(s.better AS TEXT) AS better,
    CAST(s.value AS REAL) AS value,
    CAST(s.low AS REAL) AS low,
    CAST(s.high AS REAL) AS high,
    CAST(s.is_leader AS INTEGER) AS is_leader
FROM runs w
LEFT JOIN run_standings s ON s.run_id = w.id
LEFT JOIN players p ON p.run_id = w.id AND p.seat = s.seat
UNION ALL
SELECT
    CAST('sweep' AS TEXT) AS kind,
    w.id AS id,
    CAST(d.label AS TEXT) AS label,
    CAST(w.created_at AS TEXT) AS created_at,
    CAST(d.game AS TEXT) AS game,
    CAST(iif(json_valid(coalesce(g.rules, w.rules)), json_patch(CASE d.game
        WHEN 'jackblack' THEN '{"symbols": "mixed", "last_round": "finish", "target": 31}'
        WHEN 'doudizhu' THEN '{"bidding": "no"}'
        WHEN 'mahjong' THEN '{"play_out": "no", "policy": "efficient"}'
        WHEN 'war' THEN '{"return": "shuffled", "max_turns": 100000, "stop_after": 0}'
        WHEN 'blackjack' THEN '{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 6, "soft_17": "stand", "penetration": 0.75, "max_bet": null, "natural_pays": "3:2", "double": "any", "das": "yes", "split_hands": 4, "surrender": "none", "resplit_aces": "no", "hit_split_aces": "no", "hole_card": "peek", "credit": "no", "below_bets": "lowest", "rounds_per_hour": 100}'
        ELSE '{}' END, coalesce(g.rules, w.rules)), NULL) AS TEXT) AS rules,
    CAST(coalesce(g.deck_id, w.deck_id) AS INTEGER) AS deck_id,
    CAST(w.seed AS INTEGER) AS seed,
    CAST(w.trials AS INTEGER) AS trials,
    CAST(a.point_no AS INTEGER) AS point_no,
    CAST(g.settings AS TEXT) AS settings,
    CAST(p.seat AS INTEGER) AS seat,
    CAST(p.name AS TEXT) AS name,
    CAST(coalesce(a.max_hit,
        iif(json_valid(g.players), json_extract(g.players, '$[' || (a.seat - 1) || '].settings.strategy'), NULL),
        iif(json_valid(coalesce(g.rules, w.rules)), json_extract(coalesce(g.rules, w.rules), '$.policy'), NULL)) AS TEXT) AS strategy,
    CAST(s.strategy_hash AS TEXT) AS strategy_hash,
    CAST(s.objective AS TEXT) AS objective,
    CAST(s.better AS TEXT) AS better,
    CAST(s.value AS REAL) AS value,
    CAST(s.low AS REAL) AS low,
    CAST(s.high AS REAL) AS high,
    CAST(s.is_leader AS INTEGER) AS is_leader
FROM sweeps w
CROSS JOIN sweep_details d ON d.sweep_id = w.id
LEFT JOIN sweep_points a ON a.sweep_id = w.id
LEFT JOIN sweep_grid g ON g.sweep_id = w.id AND g.point_no = a.point_no
LEFT JOIN sweep_players p ON p.sweep_id = w.id AND p.seat = a.seat
LEFT JOIN sweep_standings s
    ON s.sweep_id = w.id AND s.point_no = a.point_no AND s.seat IN (a.seat, 0)
UNION ALL
SELECT
    CAST('tournament' AS TEXT) AS kind,
    w.id AS id,
    CAST(w.label AS TEXT) AS label,
    CAST(w.created_at AS TEXT) AS created_at,
    CAST(w.game AS TEXT) AS game,
    CAST(iif(json_valid(w.rules), json_patch(CASE w.game
        WHEN 'jackblack' THEN '{"symbols": "mixed", "last_round": "finish", "target": 31}'
        WHEN 'doudizhu' THEN '{"bidding": "no"}'
        WHEN 'mahjong' THEN '{"play_out": "no", "policy": "efficient"}'
        WHEN 'war' THEN '{"return": "shuffled", "max_turns": 100000, "stop_after": 0}'
        WHEN 'blackjack' THEN '{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 6, "soft_17": "stand", "penetration": 0.75, "max_bet": null, "natural_pays": "3:2", "double": "any", "das": "yes", "split_hands": 4, "surrender": "none", "resplit_aces": "no", "hit_split_aces": "no", "hole_card": "peek", "credit": "no", "below_bets": "lowest", "rounds_per_hour": 100}'
        ELSE '{}' END, w.rules), NULL) AS TEXT) AS rules,
    CAST(w.deck_id AS INTEGER) AS deck_id,
    CAST(w.seed AS INTEGER) AS seed,
    CAST(w.trials AS INTEGER) AS trials,
    CAST(NULL AS INTEGER) AS point_no,
    CAST(NULL AS TEXT) AS settings,
    CAST(NULL AS INTEGER) AS seat,
    CAST(p.name AS TEXT) AS name,
    CAST(coalesce(p.max_hit,
        iif(json_valid(p.settings), json_extract(p.settings, '$.strategy'), NULL),
        iif(json_valid(w.rules), json_extract(w.rules, '$.policy'), NULL)) AS TEXT) AS strategy,
    CAST(s.strategy_hash AS TEXT) AS strategy_hash,
    CAST(coalesce('average_' || g.goal, iif(w.game = 'doudizhu'
        AND iif(json_valid(w.rules), json_extract(w.rules, '$.bidding'), NULL) IS 'yes', 'average_points', 'win_rate')) AS TEXT) AS objective,
    CAST(iif(g.lower_is_better, 'lower', 'higher') AS TEXT) AS better,
    CAST(iif(g.goal IS NULL AND NOT (w.game = 'doudizhu'
        AND iif(json_valid(w.rules), json_extract(w.rules, '$.bidding'), NULL) IS 'yes'), s.win_rate, s.goal) AS REAL) AS value,
    CAST(iif(g.goal IS NULL AND NOT (w.game = 'doudizhu'
        AND iif(json_valid(w.rules), json_extract(w.rules, '$.bidding'), NULL) IS 'yes'), s.win_low, s.goal_low) AS REAL) AS low,
    CAST(iif(g.goal IS NULL AND NOT (w.game = 'doudizhu'
        AND iif(json_valid(w.rules), json_extract(w.rules, '$.bidding'), NULL) IS 'yes'), s.win_high, s.goal_high) AS REAL) AS high,
    CAST(s.is_leader AS INTEGER) AS is_leader
FROM tournaments w
LEFT JOIN tournament_games g ON g.tournament_id = w.id
LEFT JOIN tournament_entrants p ON p.tournament_id = w.id
LEFT JOIN tournament_standings s ON s.tournament_id = w.id AND s.entrant_no = p.entrant_no
UNION ALL
SELECT
    CAST('marking' AS TEXT) AS kind,
    w.id AS id,
    CAST(w.label AS TEXT) AS label,
    CAST(w.created_at AS TEXT) AS created_at,
    CAST(w.game AS TEXT) AS game,
    CAST(iif(json_valid(w.rules), json_patch(CASE w.game
        WHEN 'jackblack' THEN '{"symbols": "mixed", "last_round": "finish", "target": 31}'
        WHEN 'doudizhu' THEN '{"bidding": "no"}'
        WHEN 'mahjong' THEN '{"play_out": "no", "policy": "efficient"}'
        WHEN 'war' THEN '{"return": "shuffled", "max_turns": 100000, "stop_after": 0}'
        WHEN 'blackjack' THEN '{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 6, "soft_17": "stand", "penetration": 0.75, "max_bet": null, "natural_pays": "3:2", "double": "any", "das": "yes", "split_hands": 4, "surrender": "none", "resplit_aces": "no", "hit_split_aces": "no", "hole_card": "peek", "credit": "no", "below_bets": "lowest", "rounds_per_hour": 100}'
        ELSE '{}' END, w.rules), NULL) AS TEXT) AS rules,
    CAST(w.deck_id AS INTEGER) AS deck_id,
    CAST(w.seed AS INTEGER) AS seed,
    CAST(w.trials AS INTEGER) AS trials,
    CAST(NULL AS INTEGER) AS point_no,
    CAST(NULL AS TEXT) AS settings,
    CAST(NULL AS INTEGER) AS seat,
    CAST(p.name AS TEXT) AS name,
    CAST(NULL AS TEXT) AS strategy,
    CAST(NULL AS TEXT) AS strategy_hash,
    CAST('mark' AS TEXT) AS objective,
    CAST('higher' AS TEXT) AS better,
    CAST(iif(s.rank IS NULL, NULL, p.score) AS REAL) AS value,
    CAST(NULL AS REAL) AS low,
    CAST(NULL AS REAL) AS high,
    CAST(s.is_leader AS INTEGER) AS is_leader
FROM markings w
LEFT JOIN marking_students p ON p.marking_id = w.id
LEFT JOIN marking_standings s ON s.marking_id = w.id AND s.student_no = p.student_no
UNION ALL
SELECT
    CAST('log' AS TEXT) AS kind,
    w.id AS id,
    CAST(w.label AS TEXT) AS label,
    CAST(w.created_at AS TEXT) AS created_at,
    CAST(w.game AS TEXT) AS game,
    CAST(iif(json_valid(w.rules), json_patch(CASE w.game
        WHEN 'jackblack' THEN '{"symbols": "mixed", "last_round": "finish", "target": 31}'
        WHEN 'doudizhu' THEN '{"bidding": "no"}'
        WHEN 'mahjong' THEN '{"play_out": "no", "policy": "efficient"}'
        WHEN 'war' THEN '{"return": "shuffled", "max_turns": 100000, "stop_after": 0}'
        WHEN 'blackjack' THEN '{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 6, "soft_17": "stand", "penetration": 0.75, "max_bet": null, "natural_pays": "3:2", "double": "any", "das": "yes", "split_hands": 4, "surrender": "none", "resplit_aces": "no", "hit_split_aces": "no", "hole_card": "peek", "credit": "no", "below_bets": "lowest", "rounds_per_hour": 100}'
        ELSE '{}' END, w.rules), NULL) AS TEXT) AS rules,
    CAST(w.deck_id AS INTEGER) AS deck_id,
    CAST(r.seed AS INTEGER) AS seed,
    CAST((SELECT count(*) FROM log_sessions WHERE log_id = w.id) AS INTEGER) AS trials,
    CAST(NULL AS INTEGER) AS point_no,
    CAST(NULL AS TEXT) AS settings,
    CAST(NULL AS INTEGER) AS seat,
    CAST(w.name AS TEXT) AS name,
    CAST(coalesce(NULL,
        iif(json_valid(w.settings), json_extract(w.settings, '$.strategy'), NULL),
        iif(json_valid(w.rules), json_extract(w.rules, '$.policy'), NULL)) AS TEXT) AS strategy,
    CAST(s.strategy_hash AS TEXT) AS strategy_hash,
    CAST('win_per_100' AS TEXT) AS objective,
    CAST('higher' AS TEXT) AS better,
    CAST(s.value AS REAL) AS value,
    CAST(NULL AS REAL) AS low,
    CAST(NULL AS REAL) AS high,
    CAST(s.is_leader AS INTEGER) AS is_leader
FROM session_logs w
LEFT JOIN log_readings r ON r.log_id = w.id
LEFT JOIN log_standings s ON s.log_id = w.id;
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
         AS INTEGER) AS bombs,
    s.bid, s.is_spring, s.stake, s.points AS landlord_points
FROM runs r
CROSS JOIN hands h ON h.run_id = r.id
CROSS JOIN rounds o ON o.run_id = h.run_id AND o.round_no = h.round_no
CROSS JOIN players p ON p.run_id = h.run_id AND p.seat = h.seat
LEFT JOIN doudizhu_scores s
    ON s.run_id = h.run_id AND s.round_no = h.round_no AND s.seat = h.seat
WHERE r.game = 'doudizhu' AND h.card_count > 17;
CREATE VIEW tournament_table_results AS
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual.
SELECT s.tournament_id, s.table_no, s.seat, e.name, s.wins, s.ties, s.losses,
    CAST(1.0 * s.wins / (s.wins + s.ties + s.losses) AS REAL) AS win_rate,
    CAST((SELECT 1.0 * sum(value) / (s.wins + s.ties + s.losses)
          FROM json_each(iif(json_valid(s.by_block), s.by_block, NULL),
                         '$.' || coalesce(g.goal, iif(w.game = 'doudizhu'
        AND iif(json_valid(w.rules), json_extract(w.rules, '$.bidding'), NULL) IS 'yes', 'points', NULL))))
         AS REAL) AS goal
FROM tournament_seats s
JOIN tournaments w ON w.id = s.tournament_id
LEFT JOIN tournament_games g ON g.tournament_id = s.tournament_id
JOIN tournament_entrants e ON e.tournament_id = s.tournament_id AND e.entrant_no = s.entrant_no;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',15);
INSERT INTO "sqlite_sequence" VALUES('sweeps',8);
INSERT INTO "sqlite_sequence" VALUES('tournaments',4);
INSERT INTO "sqlite_sequence" VALUES('markings',2);
INSERT INTO "sqlite_sequence" VALUES('decks',13);
INSERT INTO "sqlite_sequence" VALUES('session_logs',1);
COMMIT;
