BEGIN TRANSACTION;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    turn INTEGER NOT NULL,  -- Counts saves, so that the latest game does not depend on a clock.
    kind TEXT NOT NULL,
    state TEXT NOT NULL
);
INSERT INTO "games" VALUES('99b2f5cb9cb347d1bc6b269e973e9ccd',1,2,'yes-no','{"format": 2, "lang": "en", "decks": [], "cards": null, "evening": "4b3c28c0604d42e09456d995ea0c4461", "game": {"roster": {"players": {"0": {"name": "Ann", "level": "adult", "animal": "Tiger", "driver": false, "blind": false, "types": false, "teen": false}, "1": {"name": "Ben", "level": "adult", "animal": "Penguin", "driver": false, "blind": false, "types": false, "teen": false}, "2": {"name": "Cem", "level": "adult", "animal": "Elephant", "driver": false, "blind": false, "types": false, "teen": false}}, "seated": [0, 1, 2]}, "scores": {"0": 0, "1": 0, "2": 0}, "skipping": [], "setup": {"mode": "board", "target": 8, "bell": "race", "board": ".D.DD.D.", "by_the_book": false, "pile": "any", "car": false}, "asker": 0, "tallies": {"0": {"run": 0, "longest_run": 0, "slips": [], "solo_cards": 0, "escapes": {}, "quickest_slip": 0}, "1": {"run": 1, "longest_run": 1, "slips": [], "solo_cards": 0, "escapes": {"maybe": 1}, "quickest_slip": 0}, "2": {"run": 0, "longest_run": 0, "slips": [], "solo_cards": 0, "escapes": {}, "quickest_slip": 0}}, "cards_played": 0, "round": {"asker": 0, "answerer": 1, "ringers": [], "questions": 9, "warnings": 0, "answers": [{"text": "maybe", "understood": true, "in_time": true}], "missed": [], "pressure": 0, "hot_word": "", "own_question": false}}}');
CREATE TABLE heard_cards (turn INTEGER PRIMARY KEY, card TEXT UNIQUE NOT NULL);
INSERT INTO "heard_cards" VALUES(1,'eab530d1b7934b61');
CREATE INDEX games_by_turn ON games (turn);
COMMIT;
PRAGMA user_version = 2;
