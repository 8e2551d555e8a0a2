BEGIN TRANSACTION;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    turn INTEGER NOT NULL,  -- Counts saves, so that the latest game does not depend on a clock.
    kind TEXT NOT NULL,
    state TEXT NOT NULL
);
INSERT INTO "games" VALUES('68174a32378b435d965a391c94d71081',14,15,'bluff','{"game":{"setup":{"players":[{"name":"Jörg","level":"adult","animal":"Tiger","driver":false,"blind":false,"types":false},{"name":"Mia","level":"child","animal":"Pinguin","driver":false,"blind":false,"types":false},{"name":"Oma","level":"adult","animal":"Elefant","driver":false,"blind":true,"types":false},{"name":"Cem","level":"adult","animal":"Hase","driver":false,"blind":false,"types":false}],"board":[{"kind":null,"question":1,"bonus":0},{"kind":"yellow","question":1,"bonus":0},{"kind":"blue","question":2,"bonus":0},{"kind":"yellow","question":3,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"blue","question":1,"bonus":0},{"kind":"picture","question":1,"bonus":4},{"kind":"blue","question":3,"bonus":0},{"kind":"yellow","question":2,"bonus":0},{"kind":"blue","question":2,"bonus":0},{"kind":"yellow","question":3,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"yellow","question":1,"bonus":5},{"kind":"blue","question":2,"bonus":0},{"kind":"yellow","question":3,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"blue","question":1,"bonus":0},{"kind":"picture","question":1,"bonus":0}],"aloud":false,"everyone_plays":false,"jokers":true,"by_the_book":false,"car":false},"seed":3,"scores":[5,0,2,0],"jokers":[3,3,3,3],"tallies":[{"truths":1,"fooled":1},{"truths":0,"fooled":0},{"truths":0,"fooled":1},{"truths":0,"fooled":0}],"rounds_played":1,"round":{"kind":"blue","question":{"text":"Als was benutzte man in Brasilien die Wurzeln der Palme Iriartea?","truth":"Als Reibe","lies":["Als Bettfeder","Als Seife","Als Korken"],"reveal":"Die harten, rauen Wurzeln wachsen über der Erde. Nur den Käse muss man selbst mitbringen.","also":["als Raspel","zum Raspeln","als Küchenreibe"],"source":"gcide:Rasp palm"},"picture":"","description":"","bluffs":["ein knopf","als bettfeder",null,"d"],"votes":[null,null,null,null],"turned_back":[],"answers":[{"text":"als reibe","authors":[],"true":true},{"text":"d","authors":[3],"true":false},{"text":"ein knopf","authors":[0],"true":false},{"text":"als bettfeder","authors":[1],"true":false}]}},"lang":"de","decks":[],"cards":null}');
CREATE TABLE heard_cards (turn INTEGER PRIMARY KEY, card TEXT UNIQUE NOT NULL);
INSERT INTO "heard_cards" VALUES(1,'89caa26cd8309e24');
INSERT INTO "heard_cards" VALUES(2,'e7e4f16e90b37d13');
CREATE INDEX games_by_turn ON games (turn);
COMMIT;
PRAGMA user_version = 1;
