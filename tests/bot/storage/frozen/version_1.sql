BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'woundkeeper','version_1','2026-12-31 16:07:55.255184+00:00');
CREATE TABLE bestiary (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    stats TEXT NOT NULL,
    PRIMARY KEY (server, key)
) STRICT;
INSERT INTO "bestiary" VALUES(1456074443980800032,'captain','Captain','{"version":1,"body":{"name":"Captain","max_hp":40,"size":"medium","ac":15,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""}}');
CREATE TABLE boards (
    encounter INTEGER PRIMARY KEY REFERENCES encounters ON DELETE CASCADE,
    message INTEGER,
    nonce TEXT NOT NULL,
    tried INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,
    stale_since REAL,
    due REAL,
    attempts INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO "boards" VALUES(1456074443980800046,NULL,'5795451bf844c923da586eaf',0,2,NULL,NULL,0);
INSERT INTO "boards" VALUES(1456074443980800052,1456074448175104000,'b53c69b8b040bd978bf992f4',0,18,NULL,NULL,0);
CREATE TABLE characters (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,
    sheet TEXT NOT NULL,
    encounter INTEGER REFERENCES encounters ON DELETE SET NULL,
    fighting INTEGER NOT NULL,
    PRIMARY KEY (server, owner, key)
) STRICT;
INSERT INTO "characters" VALUES(1456074443980800032,1456074443980800037,'aria','{"version":1,"body":{"stats":{"name":"Aria","max_hp":18,"size":"medium","ac":14,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"hp":18,"temp_hp":0}}',1456074443980800052,1);
INSERT INTO "characters" VALUES(1456074443980800032,1456074443980800038,'borin','{"version":1,"body":{"stats":{"name":"Borin","max_hp":30,"size":"medium","ac":16,"initiative_bonus":0,"fortitude":0,"saves":{"dexterity":2},"at_zero":null,"defenses":[{"type":"fire","level":"resistant","unless":[],"clock":null}],"reductions":[{"source":"armor","amount":1}],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":true,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"hp":30,"temp_hp":0}}',1456074443980800052,1);
CREATE TABLE encounters (
    id INTEGER PRIMARY KEY,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    name TEXT NOT NULL,
    gms TEXT NOT NULL CHECK (json_type(gms) = 'array'),
    step INTEGER NOT NULL,
    last_id INTEGER NOT NULL,
    last_post INTEGER,
    ended_at REAL,
    timer_every INTEGER,
    timer_mode TEXT CHECK (timer_mode IN ('round', 'turn', 'remind')),
    timer_due REAL,
    timer_paused INTEGER,
    timer_idle_rounds INTEGER
) STRICT;
INSERT INTO "encounters" VALUES(1456074443980800046,1456074443980800032,1456074443980800035,'Ended','[1456074443980800036]',0,0,1456074443980800051,1767225600.0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "encounters" VALUES(1456074443980800052,1456074443980800032,1456074443980800035,'Frozen','[1456074443980800041, 1456074443980800036]',15,19,1456074443980800084,NULL,86400,'round',1767312000.0,0,0);
CREATE TABLE heartbeats (
    shard_count INTEGER NOT NULL,
    shard INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (shard_count, shard)
) STRICT
;
INSERT INTO "heartbeats" VALUES(1,0,1767225606.0);
CREATE TABLE log (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    actor INTEGER,
    public TEXT NOT NULL,
    secret TEXT,
    named TEXT NOT NULL CHECK (json_type(named) = 'array'),
    beats TEXT,
    undone_by INTEGER,
    PRIMARY KEY (encounter, number)
) STRICT, WITHOUT ROWID;
INSERT INTO "log" VALUES(1456074443980800046,1,1767225600.0,1456074443980800036,'⚔️ The encounter begins.',NULL,'[]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800046,2,1767225600.0,1456074443980800036,'🏁 The encounter ends.',NULL,'[]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800052,1,1767225600.0,1456074443980800041,'⚔️ The encounter begins.',NULL,'[]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800052,2,1767225600.0,1456074443980800041,'🎩 <@1456074443980800036> is now a GM here too.',NULL,'[]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800052,3,1767225600.0,1456074443980800037,'➕ **Aria** joins at initiative 20 · 18/18 HP
-# AC 14 · played by <@1456074443980800037>',NULL,'[1]','{"version":1,"body":[{"kind":"seen","round":0,"creature":1,"name":"Aria","hp":18,"max_hp":18,"owner":1456074443980800037,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null}]}',NULL);
INSERT INTO "log" VALUES(1456074443980800052,4,1767225600.0,1456074443980800038,'➕ **Borin** joins at initiative 10 · 30/30 HP
-# AC 16 · resistant to fire · DR 1 (armor) · played by <@1456074443980800038>',NULL,'[3]','{"version":1,"body":[{"kind":"seen","round":0,"creature":3,"name":"Borin","hp":30,"max_hp":30,"owner":1456074443980800038,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null}]}',NULL);
INSERT INTO "log" VALUES(1456074443980800052,5,1767225600.0,1456074443980800036,'➕ **Captain** joins at initiative 15','➕ **Captain** joins at initiative 15 · 40/40 HP
-# AC 15','[6]','{"version":1,"body":[{"kind":"seen","round":0,"creature":6,"name":"Captain","hp":40,"max_hp":40,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null}]}',NULL);
INSERT INTO "log" VALUES(1456074443980800052,6,1767225600.0,1456074443980800036,'➕ **Goblin 1–3** join at initiative 5','➕ **Goblin 1–3** join at initiative 5 · 7/7 HP','[8, 9, 10]','{"version":1,"body":[{"kind":"seen","round":0,"creature":8,"name":"Goblin 1","hp":7,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null},{"kind":"seen","round":0,"creature":9,"name":"Goblin 2","hp":7,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null},{"kind":"seen","round":0,"creature":10,"name":"Goblin 3","hp":7,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null}]}',NULL);
INSERT INTO "log" VALUES(1456074443980800052,7,1767225600.0,1456074443980800036,'','➕ **Lurker** joins at initiative 1 · 9/9 HP
-# hidden until you `/creature reveal` it','[]','{"version":1,"body":[{"kind":"seen","round":0,"creature":12,"name":"Lurker","hp":9,"max_hp":9,"owner":null,"hidden":true,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null}]}',NULL);
INSERT INTO "log" VALUES(1456074443980800052,8,1767225600.0,1456074443980800036,'⏭️ Play moves on.
**Round 1**',NULL,'[1]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800052,9,1767225600.0,1456074443980800036,'⏱️ A round passes every 1d. Next round <t:1767312000:R>.',NULL,'[]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800052,10,1767225600.0,1456074443980800036,'💥 **7** damage to 3 targets
• **Goblin 1–3** are hit · down
🩸 **Goblin 1**, **Goblin 2** and **Goblin 3** are incapacitated, and get up in 4 rounds, as Aria''s turn begins in round 5.
-# Everyone acts before then.','💥 **7** damage to 3 targets
• **Goblin 1–3** take **7** · 0/7 HP
🩸 **Goblin 1**, **Goblin 2** and **Goblin 3** are incapacitated, and get up in 4 rounds, as Aria''s turn begins in round 5.
-# Everyone acts before then.','[8, 1, 9, 10]','{"version":1,"body":[{"kind":"damaged","round":1,"creature":8,"name":"Goblin 1","hp":0,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":7,"rolled":7,"cause":null},{"kind":"fell","round":1,"creature":8,"name":"Goblin 1","hp":0,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null},{"kind":"damaged","round":1,"creature":9,"name":"Goblin 2","hp":0,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":7,"rolled":7,"cause":null},{"kind":"fell","round":1,"creature":9,"name":"Goblin 2","hp":0,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null},{"kind":"damaged","round":1,"creature":10,"name":"Goblin 3","hp":0,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":7,"rolled":7,"cause":null},{"kind":"fell","round":1,"creature":10,"name":"Goblin 3","hp":0,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null}]}',NULL);
INSERT INTO "log" VALUES(1456074443980800052,11,1767225600.0,1456074443980800036,'🌊 **Goblin 1** is submerged.
🌊 **Goblin 1** is drowning, and dies in 2 rounds, as Aria''s turn begins in round 3.
-# Aria, Borin and Captain act before then. If saved, up in round 5.',NULL,'[8, 1, 3, 6]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800052,12,1767225600.0,1456074443980800036,'💀 **Goblin 3** is dead, by the GM''s ruling in round 1.',NULL,'[10]','{"version":1,"body":[{"kind":"died","round":1,"creature":10,"name":"Goblin 3","hp":0,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":"ruled"}]}',NULL);
INSERT INTO "log" VALUES(1456074443980800052,13,1767225600.0,1456074443980800036,'🤝 **Captain** picks **Goblin 2** up.
-# Its clocks stop. The carrier has half speed, and a hit drops the body.',NULL,'[6, 9]','{"version":1,"body":[{"kind":"carried","round":1,"creature":9,"name":"Goblin 2","hp":0,"max_hp":7,"owner":null,"hidden":false,"revealed":false,"by":6,"amount":0,"rolled":0,"cause":null}]}',NULL);
INSERT INTO "log" VALUES(1456074443980800052,14,1767225600.0,1456074443980800036,'🔷 **Aria** has **3** temporary HP for 5 rounds.',NULL,'[1]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800052,15,1767225600.0,1456074443980800036,'🔷 **Aria** has **5** temporary HP.
-# Pools never add: it had 3, and was given 5.',NULL,'[1]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800052,16,1767225600.0,1456074443980800036,'','✏️ **Captain** · resistant to ice, for 3 rounds','[]','{"version":1,"body":[{"kind":"seen","round":1,"creature":6,"name":"Captain","hp":40,"max_hp":40,"owner":null,"hidden":false,"revealed":false,"by":null,"amount":0,"rolled":0,"cause":null}]}',NULL);
INSERT INTO "log" VALUES(1456074443980800052,17,1767225600.0,1456074443980800036,'🌀 **Borin** is poisoned until the end of **Captain**''s next turn.
-# disadvantage on attacks and checks',NULL,'[6, 3]',NULL,NULL);
INSERT INTO "log" VALUES(1456074443980800052,18,1767225600.0,1456074443980800036,'⚔️ **Aria** attacks **Borin**: **critical hit**.
-# 20 thrown at the table = 20 against AC 16 · natural 20
🛡️ **Borin** may counter the blow (DC 20), or take it.',NULL,'[1, 3]',NULL,NULL);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    nonce TEXT NOT NULL,
    urgency INTEGER NOT NULL CHECK (urgency BETWEEN 0 AND 3),
    message TEXT NOT NULL,
    queued_at REAL NOT NULL,
    due REAL,
    attempts INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO "outbox" VALUES(7,1456074443980800052,1456074443980800035,'660c2ed56129af552aca30f1',1,'{"version":1,"body":{"text":"A frozen announcement","card":"With a card","rows":[[{"label":"Page 1","id":"wk:board:1:0","style":"secondary"}]],"pings":[1],"file":{"name":"note.txt","text":"With a file"},"chart":{"first_round":1,"last_round":2,"traces":[{"name":"Aria","exact":true,"points":[[1.0,1.0],[2.0,0.0]],"falls":[2.0],"deaths":[]}],"left_out":0}}}',1000000000.0,1000000000.0,0);
CREATE TABLE participants (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    member INTEGER NOT NULL,
    PRIMARY KEY (encounter, member)
) STRICT, WITHOUT ROWID;
INSERT INTO "participants" VALUES(1456074443980800046,1456074443980800036);
INSERT INTO "participants" VALUES(1456074443980800052,1456074443980800036);
INSERT INTO "participants" VALUES(1456074443980800052,1456074443980800037);
INSERT INTO "participants" VALUES(1456074443980800052,1456074443980800038);
INSERT INTO "participants" VALUES(1456074443980800052,1456074443980800041);
CREATE TABLE receipts (interaction INTEGER PRIMARY KEY, at REAL NOT NULL) STRICT;
INSERT INTO "receipts" VALUES(1456074443980800042,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800044,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800046,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800050,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800052,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800054,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800056,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800058,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800060,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800062,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800065,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800068,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800070,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800072,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800074,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800076,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800079,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800082,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800085,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800087,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800089,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800091,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800093,1767225600.0);
INSERT INTO "receipts" VALUES(1456074443980800095,1767225600.0);
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    ruleset TEXT,
    house_rules TEXT,
    gm_role INTEGER,
    left_at REAL
) STRICT;
INSERT INTO "servers" VALUES(1456074443980800032,NULL,'{"version":1,"body":{"counters":true,"recovery_rounds":4}}',NULL,NULL);
CREATE TABLE snapshots (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    step INTEGER NOT NULL,
    entry INTEGER,
    state TEXT NOT NULL,
    PRIMARY KEY (encounter, step)
) STRICT;
INSERT INTO "snapshots" VALUES(1456074443980800046,0,NULL,'{"version":1,"body":{"ruleset":{"at_zero":"down","recovery_rounds":4,"hazard_rounds":2,"damage_rolls":"standard","dr_order":"after_defenses","fortitude_is_dr":false,"halve_temp_hp":false,"effects_need_wound":false,"counters":true},"creatures":[],"turn":{"id":0,"round":0,"place":{"initiative":10000,"rank":0},"acting":[],"reached":[]},"strikes":[],"waiting":[],"copy_numbers":{},"last_id":0}}');
INSERT INTO "snapshots" VALUES(1456074443980800052,0,NULL,'{"version":1,"body":{"ruleset":{"at_zero":"down","recovery_rounds":4,"hazard_rounds":2,"damage_rolls":"standard","dr_order":"after_defenses","fortitude_is_dr":false,"halve_temp_hp":false,"effects_need_wound":false,"counters":true},"creatures":[],"turn":{"id":0,"round":0,"place":{"initiative":10000,"rank":0},"acting":[],"reached":[]},"strikes":[],"waiting":[],"copy_numbers":{},"last_id":0}}');
INSERT INTO "snapshots" VALUES(1456074443980800052,14,17,'{"version":1,"body":{"ruleset":{"at_zero":"down","recovery_rounds":4,"hazard_rounds":2,"damage_rolls":"standard","dr_order":"after_defenses","fortitude_is_dr":false,"halve_temp_hp":false,"effects_need_wound":false,"counters":true},"creatures":[{"id":1,"stats":{"name":"Aria","max_hp":18,"size":"medium","ac":14,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":20,"rank":2},"state":{"kind":"up","hp":18},"temp":{"amount":5,"clock":null},"offer":{"id":17,"pool":{"amount":3,"clock":{"kind":"clock","rounds":5,"anchor":{"initiative":20,"rank":2}}}},"hazard":null,"conditions":[],"owner":1456074443980800037,"saved":{"name":"Aria","first_fight":true},"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":3,"stats":{"name":"Borin","max_hp":30,"size":"medium","ac":16,"initiative_bonus":0,"fortitude":0,"saves":{"dexterity":2},"at_zero":null,"defenses":[{"type":"fire","level":"resistant","unless":[],"clock":null}],"reductions":[{"source":"armor","amount":1}],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":true,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":10,"rank":4},"state":{"kind":"up","hp":30},"temp":null,"offer":null,"hazard":null,"conditions":[{"name":"poisoned","source":null,"until":{"kind":"next_turn","creature":6,"edge":"end","begun":false}}],"owner":1456074443980800038,"saved":{"name":"Borin","first_fight":false},"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":6,"stats":{"name":"Captain","max_hp":40,"size":"medium","ac":15,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[{"type":"ice","level":"resistant","unless":[],"clock":{"kind":"clock","rounds":3,"anchor":{"initiative":20,"rank":2}}}],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":15,"rank":5},"state":{"kind":"up","hp":40},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":8,"stats":{"name":"Goblin 1","max_hp":7,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":5,"rank":7},"state":{"kind":"down","recovery":{"kind":"clock","rounds":4,"anchor":{"initiative":20,"rank":2}},"body":{"kind":"lying","hazard_clock":{"kind":"clock","rounds":2,"anchor":{"initiative":20,"rank":2}},"executioners":[]}},"temp":null,"offer":null,"hazard":{"name":"submerged","damage":null},"conditions":[{"name":"prone","source":null,"until":null}],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":9,"stats":{"name":"Goblin 2","max_hp":7,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":5,"rank":7},"state":{"kind":"down","recovery":{"kind":"clock","rounds":4,"anchor":{"initiative":20,"rank":2}},"body":{"kind":"carried","by":6,"from_water":false}},"temp":null,"offer":null,"hazard":null,"conditions":[{"name":"prone","source":null,"until":null}],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":10,"stats":{"name":"Goblin 3","max_hp":7,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":5,"rank":7},"state":{"kind":"dead","cause":"ruled"},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":12,"stats":{"name":"Lurker","max_hp":9,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":1,"rank":11},"state":{"kind":"up","hp":9},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":null,"saved":null,"hidden":true,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false}],"turn":{"id":13,"round":1,"place":{"initiative":20,"rank":2},"acting":[1],"reached":[1]},"strikes":[],"waiting":[],"copy_numbers":{"goblin":3},"last_id":17}}');
INSERT INTO "snapshots" VALUES(1456074443980800052,15,18,'{"version":1,"body":{"ruleset":{"at_zero":"down","recovery_rounds":4,"hazard_rounds":2,"damage_rolls":"standard","dr_order":"after_defenses","fortitude_is_dr":false,"halve_temp_hp":false,"effects_need_wound":false,"counters":true},"creatures":[{"id":1,"stats":{"name":"Aria","max_hp":18,"size":"medium","ac":14,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":20,"rank":2},"state":{"kind":"up","hp":18},"temp":{"amount":5,"clock":null},"offer":{"id":17,"pool":{"amount":3,"clock":{"kind":"clock","rounds":5,"anchor":{"initiative":20,"rank":2}}}},"hazard":null,"conditions":[],"owner":1456074443980800037,"saved":{"name":"Aria","first_fight":true},"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":3,"stats":{"name":"Borin","max_hp":30,"size":"medium","ac":16,"initiative_bonus":0,"fortitude":0,"saves":{"dexterity":2},"at_zero":null,"defenses":[{"type":"fire","level":"resistant","unless":[],"clock":null}],"reductions":[{"source":"armor","amount":1}],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":true,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":10,"rank":4},"state":{"kind":"up","hp":30},"temp":null,"offer":null,"hazard":null,"conditions":[{"name":"poisoned","source":null,"until":{"kind":"next_turn","creature":6,"edge":"end","begun":false}}],"owner":1456074443980800038,"saved":{"name":"Borin","first_fight":false},"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":6,"stats":{"name":"Captain","max_hp":40,"size":"medium","ac":15,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[{"type":"ice","level":"resistant","unless":[],"clock":{"kind":"clock","rounds":3,"anchor":{"initiative":20,"rank":2}}}],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":15,"rank":5},"state":{"kind":"up","hp":40},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":8,"stats":{"name":"Goblin 1","max_hp":7,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":5,"rank":7},"state":{"kind":"down","recovery":{"kind":"clock","rounds":4,"anchor":{"initiative":20,"rank":2}},"body":{"kind":"lying","hazard_clock":{"kind":"clock","rounds":2,"anchor":{"initiative":20,"rank":2}},"executioners":[]}},"temp":null,"offer":null,"hazard":{"name":"submerged","damage":null},"conditions":[{"name":"prone","source":null,"until":null}],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":9,"stats":{"name":"Goblin 2","max_hp":7,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":5,"rank":7},"state":{"kind":"down","recovery":{"kind":"clock","rounds":4,"anchor":{"initiative":20,"rank":2}},"body":{"kind":"carried","by":6,"from_water":false}},"temp":null,"offer":null,"hazard":null,"conditions":[{"name":"prone","source":null,"until":null}],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":10,"stats":{"name":"Goblin 3","max_hp":7,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":5,"rank":7},"state":{"kind":"dead","cause":"ruled"},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false},{"id":12,"stats":{"name":"Lurker","max_hp":9,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":""},"place":{"initiative":1,"rank":11},"state":{"kind":"up","hp":9},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":null,"saved":null,"hidden":true,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false}],"turn":{"id":13,"round":1,"place":{"initiative":20,"rank":2},"acting":[1],"reached":[1]},"strikes":[{"id":18,"by":1,"dr_spent":{}}],"waiting":[{"id":19,"target":3,"roll":[{"type":"normal","qualities":[],"source":"weapon","working":"1d8 [4] [4] + 2","rolled":10,"total":10,"adjustments":["doubled"]}],"by":1,"strike":18,"hit":true,"half":false,"save":null,"dc":20,"area":0,"attack":true,"inflicts":null,"needs_verdict":false}],"copy_numbers":{"goblin":3},"last_id":19}}');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX servers_left ON servers (left_at) WHERE left_at IS NOT NULL;
CREATE UNIQUE INDEX encounters_live ON encounters (channel) WHERE ended_at IS NULL;
CREATE INDEX encounters_ended ON encounters (channel, ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX encounters_server ON encounters (server);
CREATE INDEX encounters_due ON encounters (timer_due) WHERE timer_due IS NOT NULL;
CREATE INDEX participants_member ON participants (member);
CREATE INDEX boards_due ON boards (due) WHERE due IS NOT NULL;
CREATE INDEX boards_message ON boards (message);
CREATE INDEX outbox_channel ON outbox (channel);
CREATE INDEX outbox_encounter ON outbox (encounter);
CREATE INDEX outbox_due ON outbox (due) WHERE due IS NOT NULL;
CREATE INDEX characters_owner ON characters (owner);
CREATE INDEX characters_encounter ON characters (encounter);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',7);
COMMIT;
