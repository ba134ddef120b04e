BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'woundkeeper','version_1','2027-01-01 00:16:12.019554+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'woundkeeper','version_2','2027-01-01 00:16:12.047953+00:00');
CREATE TABLE action_lists (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    digest TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (encounter, digest)
) STRICT;
INSERT INTO "action_lists" VALUES(1456074443980800048,'c743fd413d2f8ca2f28fe1f9','{"version":1,"body":{"actions":[{"name":"Multiattack","kind":"multiattack","bonus":0,"bonus_dice":null,"range":"close","amount":null,"temporary":false,"effects":[],"area":0,"alternatives":[[{"action":"Bite","count":2}]],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""},{"name":"Bite","kind":"attack","bonus":9,"bonus_dice":null,"range":"close","amount":"1d8+3 piercing","temporary":false,"effects":[],"area":0,"alternatives":[],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""},{"name":"Fire Breath","kind":"save","bonus":0,"bonus_dice":null,"range":"close","amount":null,"temporary":false,"effects":[{"save":{"ability":"dexterity","dc":25},"damage":"2d6 fire","half":true,"conditions":[]}],"area":15,"alternatives":[],"recharge":5,"per_day":null,"shares_uses":"Breath Weapons","legendary_cost":0,"concentration":false,"unread":"The wyrm exhales fire in a 15-foot cone."},{"name":"Frost Breath","kind":"save","bonus":0,"bonus_dice":null,"range":"close","amount":null,"temporary":false,"effects":[{"save":{"ability":"strength","dc":25},"damage":null,"half":false,"conditions":[{"name":"prone","duration":null,"save_ends":null,"ongoing":null}]}],"area":15,"alternatives":[],"recharge":5,"per_day":null,"shares_uses":"Breath Weapons","legendary_cost":0,"concentration":false,"unread":"Targets: each creature in a 15-foot cone."},{"name":"Tail","kind":"attack","bonus":9,"bonus_dice":null,"range":"close","amount":"3 bludgeoning","temporary":false,"effects":[],"area":0,"alternatives":[],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":1,"concentration":false,"unread":""}],"traits":[],"legendary_pool":2}}');
INSERT INTO "action_lists" VALUES(1456074443980800048,'ba0b518879f4d7ff84fde5f8','{"version":1,"body":{"actions":[{"name":"Mend","kind":"heal","bonus":0,"bonus_dice":null,"range":"close","amount":"1d8+3","temporary":false,"effects":[],"area":0,"alternatives":[],"recharge":null,"per_day":2,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""}],"traits":[],"legendary_pool":3}}');
INSERT INTO "action_lists" VALUES(1456074443980800048,'f272f3b1e47f6524e395f0fc','{"version":1,"body":{"actions":[{"name":"Mend","kind":"heal","bonus":0,"bonus_dice":null,"range":"close","amount":"1d8+3","temporary":false,"effects":[],"area":0,"alternatives":[],"recharge":null,"per_day":2,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""},{"name":"Ward","kind":"heal","bonus":0,"bonus_dice":null,"range":"close","amount":"1d4+4","temporary":true,"effects":[],"area":0,"alternatives":[],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""}],"traits":[],"legendary_pool":3}}');
INSERT INTO "action_lists" VALUES(1456074443980800048,'140ccccf9080067e6ad7319f','{"version":1,"body":{"actions":[{"name":"Mend","kind":"heal","bonus":0,"bonus_dice":null,"range":"close","amount":"1d8+3","temporary":false,"effects":[],"area":0,"alternatives":[],"recharge":null,"per_day":2,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""},{"name":"Ward","kind":"heal","bonus":0,"bonus_dice":null,"range":"close","amount":"1d4+4","temporary":true,"effects":[],"area":0,"alternatives":[],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""},{"name":"Hold","kind":"save","bonus":0,"bonus_dice":null,"range":"close","amount":null,"temporary":false,"effects":[{"save":{"ability":"wisdom","dc":25},"damage":null,"half":false,"conditions":[{"name":"frightened","duration":9,"save_ends":null,"ongoing":null}]}],"area":0,"alternatives":[],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":0,"concentration":true,"unread":""}],"traits":[],"legendary_pool":3}}');
INSERT INTO "action_lists" VALUES(1456074443980800048,'962c4c923109d834ecc6dbb6','{"version":1,"body":{"actions":[{"name":"Multiattack","kind":"multiattack","bonus":0,"bonus_dice":null,"range":"close","amount":null,"temporary":false,"effects":[],"area":0,"alternatives":[[{"action":"Bite","count":2}]],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""},{"name":"Bite","kind":"attack","bonus":9,"bonus_dice":null,"range":"close","amount":"1d8+3 piercing","temporary":false,"effects":[],"area":0,"alternatives":[],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""},{"name":"Fire Breath","kind":"save","bonus":0,"bonus_dice":null,"range":"close","amount":null,"temporary":false,"effects":[{"save":{"ability":"dexterity","dc":25},"damage":"2d6 fire","half":true,"conditions":[]}],"area":15,"alternatives":[],"recharge":5,"per_day":null,"shares_uses":"Breath Weapons","legendary_cost":0,"concentration":false,"unread":"The wyrm exhales fire in a 15-foot cone."},{"name":"Frost Breath","kind":"save","bonus":0,"bonus_dice":null,"range":"close","amount":null,"temporary":false,"effects":[{"save":{"ability":"strength","dc":25},"damage":null,"half":false,"conditions":[{"name":"prone","duration":null,"save_ends":null,"ongoing":null}]}],"area":15,"alternatives":[],"recharge":5,"per_day":null,"shares_uses":"Breath Weapons","legendary_cost":0,"concentration":false,"unread":"Targets: each creature in a 15-foot cone."},{"name":"Tail","kind":"attack","bonus":9,"bonus_dice":null,"range":"close","amount":"3 bludgeoning","temporary":false,"effects":[],"area":0,"alternatives":[],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":1,"concentration":false,"unread":""},{"name":"Sting","kind":"attack","bonus":9,"bonus_dice":null,"range":"close","amount":"5 piercing","temporary":false,"effects":[{"save":{"ability":"constitution","dc":25},"damage":null,"half":false,"conditions":[{"name":"poisoned","duration":null,"save_ends":{"ability":"constitution","dc":25},"ongoing":"2 poison"}]}],"area":0,"alternatives":[],"recharge":null,"per_day":null,"shares_uses":null,"legendary_cost":0,"concentration":false,"unread":""}],"traits":[],"legendary_pool":2}}');
CREATE TABLE bestiary (
    server INTEGER REFERENCES servers ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    stats TEXT NOT NULL,
    UNIQUE (server, owner, key)
) STRICT;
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
INSERT INTO "boards" VALUES(1456074443980800048,1456074448175104000,'c83222a07e0ef6a343350be1',0,17,NULL,NULL,0);
CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,
    encounter INTEGER REFERENCES encounters ON DELETE SET NULL,
    fighting INTEGER NOT NULL,
    party INTEGER REFERENCES encounters ON DELETE SET NULL,
    sheet TEXT NOT NULL,
    UNIQUE (server, owner, key)
) STRICT;
INSERT INTO "characters" VALUES(1,1456074443980800035,1456074443980800040,'aria',1456074443980800048,1,NULL,'{"version":2,"body":{"stats":{"name":"Aria","max_hp":40,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":"","standing_counter":null,"regeneration":null,"action_list":null},"hp":40,"temp_hp":0,"excess_wounds":0,"conditions":[],"spent":{}}}');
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
, between_fights INTEGER NOT NULL DEFAULT 0, size INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "encounters" VALUES(1456074443980800048,1456074443980800035,1456074443980800038,'Actions','[1456074443980800039]',16,21,1456074443980800087,NULL,NULL,NULL,NULL,NULL,NULL,0,11642);
CREATE TABLE heartbeats (
    shard_count INTEGER NOT NULL,
    shard INTEGER NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (shard_count, shard)
) STRICT
;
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
CREATE TABLE participants (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    member INTEGER NOT NULL,
    PRIMARY KEY (encounter, member)
) STRICT, WITHOUT ROWID;
INSERT INTO "participants" VALUES(1456074443980800048,1456074443980800039);
INSERT INTO "participants" VALUES(1456074443980800048,1456074443980800040);
CREATE TABLE prepared (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    owner INTEGER NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    size INTEGER NOT NULL,
    state TEXT NOT NULL,
    action_lists TEXT NOT NULL,
    PRIMARY KEY (server, owner, key)
) STRICT;
CREATE TABLE receipts (interaction INTEGER PRIMARY KEY, at REAL NOT NULL) STRICT;
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    ruleset TEXT,
    house_rules TEXT,
    gm_role INTEGER,
    left_at REAL
, srd INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO "servers" VALUES(1456074443980800035,NULL,NULL,NULL,NULL,0);
CREATE TABLE snapshots (
    encounter INTEGER NOT NULL REFERENCES encounters ON DELETE CASCADE,
    step INTEGER NOT NULL,
    entry INTEGER,
    digests TEXT NOT NULL CHECK (json_type(digests) = 'array'),
    state TEXT NOT NULL,
    PRIMARY KEY (encounter, step)
) STRICT;
INSERT INTO "snapshots" VALUES(1456074443980800048,16,17,'["140ccccf9080067e6ad7319f", "962c4c923109d834ecc6dbb6"]','{"version":2,"body":{"ruleset":{"at_zero":"down","recovery_rounds":3,"hazard_rounds":2,"damage_rolls":"standard","dr_order":"after_defenses","fortitude_is_dr":false,"halve_temp_hp":false,"effects_need_wound":false,"counters":true,"monsters_die":false},"creatures":[{"id":1,"stats":{"name":"Aria","max_hp":40,"size":"medium","ac":14,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":"","standing_counter":null,"regeneration":null,"action_list":"140ccccf9080067e6ad7319f"},"place":{"initiative":20,"rank":2},"state":{"kind":"up","hp":40},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":1456074443980800040,"saved":{"name":"Aria","first_fight":true,"ac_changed":true,"saved_ac":null},"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false,"alias":null,"provisional_number":false,"excess_wounds":0,"spent":{"Mend":1},"legendary_spent":0,"attacks_left":[],"concentrating":"Hold","regeneration_blocked":false},{"id":4,"stats":{"name":"Wyrm","max_hp":90,"size":"medium","ac":11,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":"","standing_counter":null,"regeneration":null,"action_list":"962c4c923109d834ecc6dbb6"},"place":{"initiative":15,"rank":3},"state":{"kind":"up","hp":90},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false,"alias":null,"provisional_number":false,"excess_wounds":0,"spent":{"Breath Weapons":1},"legendary_spent":1,"attacks_left":[],"concentrating":null,"regeneration_blocked":false},{"id":6,"stats":{"name":"Imp","max_hp":4,"size":"medium","ac":5,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":"","standing_counter":null,"regeneration":null,"action_list":null},"place":{"initiative":5,"rank":5},"state":{"kind":"up","hp":4},"temp":null,"offer":null,"hazard":null,"conditions":[{"name":"frightened","source":1,"until":{"kind":"clock","rounds":9,"anchor":{"initiative":20,"rank":2}},"save_ends":null,"ongoing":null,"held_by":1,"needs":null}],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false,"alias":null,"provisional_number":false,"excess_wounds":0,"spent":{},"legendary_spent":0,"attacks_left":[],"concentrating":null,"regeneration_blocked":false},{"id":8,"stats":{"name":"Mule","max_hp":50,"size":"medium","ac":null,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":"","standing_counter":null,"regeneration":null,"action_list":null},"place":{"initiative":4,"rank":7},"state":{"kind":"up","hp":50},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false,"alias":null,"provisional_number":false,"excess_wounds":0,"spent":{},"legendary_spent":0,"attacks_left":[],"concentrating":null,"regeneration_blocked":false},{"id":10,"stats":{"name":"Ox","max_hp":50,"size":"medium","ac":5,"initiative_bonus":0,"fortitude":0,"saves":{},"at_zero":null,"defenses":[],"reductions":[],"condition_immunities":[],"breathes_water":false,"level":1,"health_per_level":null,"proficiency":2,"shield":false,"weapon":"none","grip":"one_hand","acrobatics":0,"athletics":0,"notes":"","standing_counter":null,"regeneration":null,"action_list":null},"place":{"initiative":3,"rank":9},"state":{"kind":"up","hp":47},"temp":null,"offer":null,"hazard":null,"conditions":[],"owner":null,"saved":null,"hidden":false,"revealed":false,"counters_used":0,"reaction_used":false,"failed_endure":false,"alias":null,"provisional_number":false,"excess_wounds":0,"spent":{},"legendary_spent":0,"attacks_left":[],"concentrating":null,"regeneration_blocked":false}],"turn":{"id":11,"round":1,"place":{"initiative":20,"rank":2},"acting":[1],"reached":[1]},"strikes":[{"id":13,"by":1,"dr_spent":{}},{"id":18,"by":4,"dr_spent":{}},{"id":20,"by":4,"dr_spent":{}}],"waiting":[{"id":19,"target":8,"roll":[{"type":"piercing","qualities":[],"source":"weapon","working":"5","rolled":5,"total":5,"adjustments":[]}],"by":4,"strike":18,"hit":true,"half":false,"save":null,"dc":19,"area":0,"attack":true,"inflicts":null,"needs_verdict":true,"by_group":false,"action":"Sting","save_negates":false,"effects":[{"save":{"ability":"constitution","dc":25},"damage":null,"half":false,"conditions":[{"name":"poisoned","duration":null,"save_ends":{"ability":"constitution","dc":25},"ongoing":"2 poison"}]}],"concentration":false,"spares_downed":false},{"id":21,"target":10,"roll":[{"type":"fire","qualities":[],"source":"weapon","working":"2d6 [3, 3]","rolled":6,"total":6,"adjustments":[]}],"by":4,"strike":20,"hit":true,"half":false,"save":"dexterity","dc":25,"area":15,"attack":false,"inflicts":null,"needs_verdict":false,"by_group":false,"action":"Fire Breath","save_negates":false,"effects":[{"save":null,"damage":null,"half":false,"conditions":[]}],"concentration":false,"spares_downed":false}],"copy_numbers":{},"last_id":21,"admissions":{},"between_fights":false}}');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX servers_left ON servers (left_at) WHERE left_at IS NOT NULL;
CREATE INDEX encounters_ended ON encounters (channel, ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX encounters_server ON encounters (server);
CREATE INDEX encounters_due ON encounters (timer_due) WHERE timer_due IS NOT NULL;
CREATE INDEX participants_member ON participants (member);
CREATE INDEX boards_due ON boards (due) WHERE due IS NOT NULL;
CREATE INDEX boards_message ON boards (message);
CREATE INDEX outbox_channel ON outbox (channel);
CREATE INDEX outbox_encounter ON outbox (encounter);
CREATE INDEX outbox_due ON outbox (due) WHERE due IS NOT NULL;
CREATE UNIQUE INDEX encounters_live ON encounters (channel, between_fights) WHERE ended_at IS NULL;
CREATE INDEX characters_owner ON characters (owner);
CREATE INDEX characters_encounter ON characters (encounter);
CREATE INDEX characters_party ON characters (party);
CREATE INDEX bestiary_names ON bestiary (server, owner, key, name, size);
CREATE INDEX bestiary_owner ON bestiary (owner);
CREATE INDEX prepared_owner ON prepared (owner);
CREATE TRIGGER snapshots_insert AFTER INSERT ON snapshots BEGIN
            UPDATE encounters SET size = size + (length(new.state)) WHERE id = new.encounter;
            END;
CREATE TRIGGER snapshots_delete AFTER DELETE ON snapshots BEGIN
            UPDATE encounters SET size = size - (length(old.state)) WHERE id = old.encounter;
            END;
CREATE TRIGGER snapshots_update AFTER UPDATE ON snapshots BEGIN
            UPDATE encounters SET size = size + (length(new.state)) - (length(old.state)) WHERE id = new.encounter;
            END;
CREATE TRIGGER action_lists_insert AFTER INSERT ON action_lists BEGIN
            UPDATE encounters SET size = size + (length(new.body)) WHERE id = new.encounter;
            END;
CREATE TRIGGER action_lists_delete AFTER DELETE ON action_lists BEGIN
            UPDATE encounters SET size = size - (length(old.body)) WHERE id = old.encounter;
            END;
CREATE TRIGGER action_lists_update AFTER UPDATE ON action_lists BEGIN
            UPDATE encounters SET size = size + (length(new.body)) - (length(old.body)) WHERE id = new.encounter;
            END;
CREATE TRIGGER log_insert AFTER INSERT ON log BEGIN
            UPDATE encounters SET size = size + (length(new.public) + coalesce(length(new.secret), 0) + coalesce(length(new.beats), 0)) WHERE id = new.encounter;
            END;
CREATE TRIGGER log_delete AFTER DELETE ON log BEGIN
            UPDATE encounters SET size = size - (length(old.public) + coalesce(length(old.secret), 0) + coalesce(length(old.beats), 0)) WHERE id = old.encounter;
            END;
CREATE TRIGGER log_update AFTER UPDATE ON log BEGIN
            UPDATE encounters SET size = size + (length(new.public) + coalesce(length(new.secret), 0) + coalesce(length(new.beats), 0)) - (length(old.public) + coalesce(length(old.secret), 0) + coalesce(length(old.beats), 0)) WHERE id = new.encounter;
            END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('characters',1);
INSERT INTO "sqlite_sequence" VALUES('outbox',6);
COMMIT;
