BEGIN TRANSACTION;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    turn INTEGER NOT NULL,  -- Counts saves, so that the latest game does not depend on a clock.
    kind TEXT NOT NULL,
    state TEXT NOT NULL
);
INSERT INTO "games" VALUES('258b9eea2df84090869b26931e0d6164',22,23,'bluff','{"game":{"setup":{"players":[{"name":"Ann","level":"adult","animal":"Tiger","driver":false,"blind":false,"types":false},{"name":"Ben","level":"adult","animal":"Penguin","driver":false,"blind":true,"types":false},{"name":"Cem","level":"adult","animal":"Elephant","driver":false,"blind":false,"types":false}],"board":[{"kind":null,"question":1,"bonus":0},{"kind":"yellow","question":1,"bonus":0},{"kind":"blue","question":2,"bonus":0},{"kind":"yellow","question":3,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"blue","question":1,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"blue","question":3,"bonus":0},{"kind":"yellow","question":2,"bonus":0},{"kind":"blue","question":2,"bonus":0},{"kind":"yellow","question":3,"bonus":4},{"kind":"picture","question":1,"bonus":0},{"kind":"yellow","question":1,"bonus":0},{"kind":"blue","question":2,"bonus":0},{"kind":"yellow","question":3,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"blue","question":1,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"blue","question":3,"bonus":0},{"kind":"yellow","question":2,"bonus":0},{"kind":"blue","question":2,"bonus":5},{"kind":"yellow","question":3,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"yellow","question":1,"bonus":0},{"kind":"blue","question":2,"bonus":0},{"kind":"yellow","question":3,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"blue","question":1,"bonus":0},{"kind":"picture","question":1,"bonus":0},{"kind":"blue","question":3,"bonus":0}],"aloud":true,"everyone_plays":false,"jokers":true,"by_the_book":false,"car":false},"seed":2,"scores":[3,0,6],"jokers":[3,3,3],"tallies":[{"truths":1,"fooled":0},{"truths":0,"fooled":0},{"truths":2,"fooled":0}],"rounds_played":3,"round":{"kind":"yellow","question":{"text":"What is a tucket?","truth":"A trumpet fanfare","lies":["A fold sewn into a sleeve","A short, curved sword","A bucket that has been put to bed"],"reveal":"Shakespeare called for one. You might do the same whenever you come down to breakfast.","also":["fanfare","trumpet call","flourish","steak"],"source":"gcide:Tucket"},"picture":"","description":"","bluffs":[null,null,null],"votes":[null,{"answer":0,"joker":true},{"answer":1,"joker":true}],"turned_back":[],"answers":[{"text":"a bucket that has been put to bed","authors":[],"true":false},{"text":"a fold sewn into a sleeve","authors":[],"true":false},{"text":"a trumpet fanfare","authors":[],"true":true},{"text":"a short curved sword","authors":[],"true":false}]}},"lang":"en","decks":[],"cards":null}');
CREATE TABLE heard_cards (turn INTEGER PRIMARY KEY, card TEXT UNIQUE NOT NULL);
INSERT INTO "heard_cards" VALUES(1,'f6736eb43d8fdc8f');
INSERT INTO "heard_cards" VALUES(2,'c43ea5d6186dc393');
INSERT INTO "heard_cards" VALUES(3,'c7c6dc796cac5786');
INSERT INTO "heard_cards" VALUES(4,'1e4c3fec23f63238');
CREATE INDEX games_by_turn ON games (turn);
COMMIT;
PRAGMA user_version = 1;
