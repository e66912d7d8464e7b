PRAGMA application_id = 1248543339;
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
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
CREATE TABLE decks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	fingerprint TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	CONSTRAINT ck_decks_size CHECK (size > 0), 
	CONSTRAINT uq_decks_fingerprint UNIQUE (fingerprint)
);
INSERT INTO "decks" VALUES(1,'855be969cfeeee6c1682fa7c52f4cf0ae7a153c86861797e1de206dadcd3aae2',12);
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
INSERT INTO "sqlite_sequence" VALUES('decks',1);
INSERT INTO "sqlite_sequence" VALUES('runs',3);
INSERT INTO "sqlite_sequence" VALUES('sweeps',1);
COMMIT;
