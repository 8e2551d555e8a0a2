BEGIN TRANSACTION;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    turn INTEGER NOT NULL,  -- Counts saves, so that the latest game does not depend on a clock.
    kind TEXT NOT NULL,
    state TEXT NOT NULL
);
INSERT INTO "games" VALUES('9d90d56a307c4c8ca3f2d2e475ef3163',1,2,'yes-no','{"game":{"setup":{"players":[{"name":"Ann","level":"adult","animal":"Tiger","driver":false,"blind":false,"types":false},{"name":"Ben","level":"adult","animal":"Penguin","driver":false,"blind":false,"types":false}],"mode":"travel","target":1,"bell":"auto","board":"","by_the_book":false,"pile":"any","car":false},"first_asker":0,"scores":[1,0],"tallies":[{"run":0,"longest_run":0,"slips":[]},{"run":0,"longest_run":0,"slips":["yes"]}],"cards_played":1,"round":null},"lang":"en","decks":[],"cards":null}');
INSERT INTO "games" VALUES('f9cba74d1c6041adb6a870314c309f22',3,6,'yes-no','{"game":{"setup":{"players":[{"name":"Jörg","level":"adult","animal":"Tiger","driver":false,"blind":false,"types":false},{"name":"Mia","level":"child","animal":"Pinguin","driver":false,"blind":false,"types":false},{"name":"Oma","level":"adult","animal":"Elefant","driver":false,"blind":true,"types":false}],"mode":"board","target":5,"bell":"race","board":"..D..","by_the_book":false,"pile":"any","car":false},"first_asker":0,"scores":[1,0,0],"tallies":[{"run":0,"longest_run":0,"slips":[]},{"run":0,"longest_run":0,"slips":["ja","ja"]},{"run":1,"longest_run":1,"slips":[]}],"cards_played":1,"round":{"asker":1,"answerer":2,"ringers":[1],"questions":9,"warnings":0,"answers":[{"text":"klar","understood":true,"in_time":true}],"missed":[]}},"lang":"de","decks":[],"cards":null}');
CREATE TABLE heard_cards (turn INTEGER PRIMARY KEY, card TEXT UNIQUE NOT NULL);
INSERT INTO "heard_cards" VALUES(1,'c6c079634ab424b8');
INSERT INTO "heard_cards" VALUES(2,'8d1af2f64c614bb7');
INSERT INTO "heard_cards" VALUES(3,'135383e96ef00ba8');
CREATE INDEX games_by_turn ON games (turn);
COMMIT;
PRAGMA user_version = 1;
