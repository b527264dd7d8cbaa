-- A record as the release with schema 0001 wrote it, from made-up files. Never write it again with newer code.
BEGIN TRANSACTION;
CREATE TABLE actions (
	symbol TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	day DATE NOT NULL, 
	revision INTEGER NOT NULL, 
	value DOUBLE, 
	origin TEXT NOT NULL, 
	PRIMARY KEY (symbol, kind, day, revision)
);
INSERT INTO "actions" VALUES('ACME','dividend','2024-01-03',2,0.25,'3058d47c324f0d46786af056');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE articles (
	id TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	day DATE, 
	published DATETIME, 
	title TEXT NOT NULL, 
	url TEXT NOT NULL, 
	publisher TEXT NOT NULL, 
	title_words TEXT NOT NULL, 
	words TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "articles" VALUES('320f1135fe6307269aaaf878',7,'2024-01-03',NULL,'Acme sells more anvils','','',' acme sells more anvils ',' acme sells more anvils  sales rose ','Sales rose.');
CREATE TABLE bars (
	symbol TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	first_day DATE, 
	last_day DATE, 
	length INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	basis DATE NOT NULL, 
	close_has_dividends BOOLEAN NOT NULL, 
	column_names TEXT NOT NULL, 
	parts TEXT NOT NULL, 
	packed BLOB NOT NULL, 
	PRIMARY KEY (symbol, revision)
);
INSERT INTO "bars" VALUES('ACME',5,'2024-01-02','2024-01-04',3,'905e7ffd7701ad660354cb88a0ed261715ab63dc19205b27c13c3f34ae93370b','2024-01-04',0,'close','[["2024-01-02", "2024-01-04", "c3b31ccbf31f8234631e5733"]]',X'0C4D0000000000000D4D0000000000000E4D000000000000000000000000244000000000000026400000000000002940');
CREATE TABLE charts (
	run_id TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	path TEXT NOT NULL, 
	spec JSON NOT NULL, 
	PRIMARY KEY (run_id, position), 
	FOREIGN KEY(run_id) REFERENCES runs (id)
);
CREATE TABLE events (
	run_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	tag TEXT NOT NULL, 
	final BOOLEAN NOT NULL, 
	data JSON NOT NULL, 
	PRIMARY KEY (run_id, seq), 
	FOREIGN KEY(run_id) REFERENCES runs (id)
);
INSERT INTO "events" VALUES('cfdf49701c26',1,'SYSTEM',0,'{"step": "survey", "given": ["as of 2024-01-04"], "to_look_up": ["f1: close"], "to_derive": [], "plan": ["DataCollector: Run a plan.", "Analyst: Check the premise, and say what stands out."]}');
INSERT INTO "events" VALUES('cfdf49701c26',2,'SYSTEM',0,'{"step": "ledger", "goal_met": false, "progressing": true, "repeating": false, "next": [{"agent": "DataCollector", "instruction": "Run a plan."}, {"agent": "Analyst", "instruction": "Check the premise, and say what stands out."}], "can_answer": false, "stalls": 0}');
INSERT INTO "events" VALUES('cfdf49701c26',3,'SYSTEM',0,'{"step": "delegate", "agent": "DataCollector", "instruction": "Run a plan."}');
INSERT INTO "events" VALUES('cfdf49701c26',4,'SYSTEM',0,'{"step": "report", "agent": "DataCollector", "report": "Computed 1 of 1 values."}');
INSERT INTO "events" VALUES('cfdf49701c26',5,'SYSTEM',0,'{"step": "delegate", "agent": "Analyst", "instruction": "Check the premise, and say what stands out."}');
INSERT INTO "events" VALUES('cfdf49701c26',6,'SYSTEM',0,'{"step": "report", "agent": "Analyst", "report": "Nothing to add to the figures."}');
INSERT INTO "events" VALUES('cfdf49701c26',7,'SYSTEM',0,'{"step": "ledger", "goal_met": true, "progressing": true, "repeating": false, "next": [], "can_answer": true, "stalls": 0}');
INSERT INTO "events" VALUES('cfdf49701c26',8,'MARKDOWN',0,'"Acme Anvils (ACME) closed at **$12.50** on 4 Jan 2024 [1].\n\n"');
INSERT INTO "events" VALUES('cfdf49701c26',9,'MARKDOWN',0,'"**Working** f1: close of 4 Jan 2024 = $12.50.\n\n"');
INSERT INTO "events" VALUES('cfdf49701c26',10,'MARKDOWN',0,'"**Sources**\n\n1. ACME.csv, 4 Jan 2024"');
INSERT INTO "events" VALUES('cfdf49701c26',11,'SYSTEM',1,'{"step": "end", "answer": {"status": "answered", "run_id": "cfdf49701c26", "session_id": "320c96a8d500", "as_of": "2024-01-04", "markdown": "Acme Anvils (ACME) closed at **$12.50** on 4 Jan 2024 [1].\n\n**Working** f1: close of 4 Jan 2024 = $12.50.\n\n**Sources**\n\n1. ACME.csv, 4 Jan 2024", "results": [{"id": "f1", "label": "Close of Acme Anvils (ACME) on 4 Jan 2024", "kind": "money", "value": 12.5, "currency": "USD", "symbol": "ACME", "date": "2024-01-04", "text": "$12.50", "formula": "close of 4 Jan 2024"}], "supporting": [], "instruments": ["ACME"], "sources": [{"title": "ACME.csv", "url": "file:///data/ACME.csv", "date": "2024-01-04"}], "charts": [], "assumptions": [], "context": "", "usage": {"model_calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0.0}, "calls": []}}');
CREATE TABLE facts (
	id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	cik BIGINT NOT NULL, 
	tag TEXT NOT NULL, 
	unit TEXT NOT NULL, 
	first_day DATE, 
	last_day DATE NOT NULL, 
	value DOUBLE NOT NULL, 
	filed DATE NOT NULL, 
	form TEXT NOT NULL, 
	accession TEXT NOT NULL, 
	fiscal_year INTEGER, 
	fiscal_period TEXT, 
	PRIMARY KEY (id)
);
CREATE TABLE filers (
	cik BIGINT NOT NULL, 
	revision INTEGER NOT NULL, 
	PRIMARY KEY (cik, revision)
);
CREATE TABLE instruments (
	symbol TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	kind TEXT, 
	currency TEXT, 
	country TEXT, 
	sector TEXT, 
	industry TEXT, 
	cik BIGINT, 
	aliases TEXT NOT NULL, 
	lists TEXT NOT NULL, 
	series JSON, 
	fallback TEXT, 
	source TEXT NOT NULL, 
	PRIMARY KEY (symbol, revision)
);
INSERT INTO "instruments" VALUES('ACME',1,'Acme Anvils',NULL,NULL,NULL,NULL,NULL,NULL,'','',NULL,NULL,'names.csv');
INSERT INTO "instruments" VALUES('900001.OF',3,'示例成长混合A','fund',NULL,NULL,NULL,NULL,NULL,'','',NULL,NULL,'profiles.csv');
INSERT INTO "instruments" VALUES('UNRATE',6,'','series',NULL,NULL,NULL,NULL,NULL,'','',NULL,NULL,'UNRATE.csv');
CREATE TABLE loads (
	revision INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	loaded_at DATETIME NOT NULL, 
	origin TEXT NOT NULL, 
	changed_names BOOLEAN NOT NULL, 
	PRIMARY KEY (revision)
);
INSERT INTO "loads" VALUES(1,'b45cde8a9cfb42d99aa12e43816620d0','2026-12-25 14:33:15.151309','603012fa4ac0a9367a411e2c',1);
INSERT INTO "loads" VALUES(2,'d5f5cd0370e84485878c68abb2c0069f','2026-12-25 14:33:15.186021','3058d47c324f0d46786af056',0);
INSERT INTO "loads" VALUES(3,'6c18497a4ff5481799575218636a2aa9','2026-12-25 14:33:15.201189','9108b23528cef03077d260e2',1);
INSERT INTO "loads" VALUES(4,'da67ea465dee4d799702fe83dd137eae','2026-12-25 14:33:15.214254','cececed9c1fbaa2de3da5446',0);
INSERT INTO "loads" VALUES(5,'35d9323280c747c4a05114a841aca823','2026-12-25 14:33:15.247400','c3b31ccbf31f8234631e5733',0);
INSERT INTO "loads" VALUES(6,'f65d71a311eb44e8af7182b7026a01da','2026-12-25 14:33:15.267631','dcb93426f401e4afa8256e23',1);
INSERT INTO "loads" VALUES(7,'55f82683dd8b4a69950659b594f04e14','2026-12-25 14:33:15.275850','c57306139b278be56d72d157',0);
CREATE TABLE messages (
	run_id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	content TEXT NOT NULL, 
	PRIMARY KEY (run_id, role), 
	FOREIGN KEY(run_id) REFERENCES runs (id)
);
INSERT INTO "messages" VALUES('cfdf49701c26','user','Run a plan.');
INSERT INTO "messages" VALUES('cfdf49701c26','assistant','Acme Anvils (ACME) closed at **$12.50** on 4 Jan 2024 [1].

**Working** f1: close of 4 Jan 2024 = $12.50.

**Sources**

1. ACME.csv, 4 Jan 2024');
CREATE TABLE origins (
	id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	url TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "origins" VALUES('603012fa4ac0a9367a411e2c','names.csv','file:///data/names.csv','66a0099d24dbda045aa491b250032d3b83ed5c18c81792bd2af8ba2efd358f4f');
INSERT INTO "origins" VALUES('3058d47c324f0d46786af056','dividends.csv','file:///data/dividends.csv','7c57149448c8cddb668993e1f74bfcc9e5ba8e19c6d0f44b6b892a536cef0f6a');
INSERT INTO "origins" VALUES('9108b23528cef03077d260e2','profiles.csv','file:///data/profiles.csv','4938d42412ff4162c6f11f8942a8150509d48b072a91ae9ca622e2235208bbae');
INSERT INTO "origins" VALUES('cececed9c1fbaa2de3da5446','returns.csv','file:///data/returns.csv','d7eb3ec3cdb4cbf02b5a0ae91c292c7f9550eecd0e36ad522e674e22dc7dec5e');
INSERT INTO "origins" VALUES('c3b31ccbf31f8234631e5733','ACME.csv','file:///data/ACME.csv','ac189ae2dde6fdd8b55f0fbcccd2f77afe26fee501e25c8d048e6b96df46cbc1');
INSERT INTO "origins" VALUES('dcb93426f401e4afa8256e23','UNRATE.csv','file:///data/UNRATE.csv','325c4ca78aa6feeb0df3d021d9fe7064e4dd804adfc171d28247f87af75f4636');
INSERT INTO "origins" VALUES('c57306139b278be56d72d157','news.jsonl','file:///data/news.jsonl','1667df4276d4e455400ec8e3c5fb648cc1b81d63141add8126324e447242e53e');
CREATE TABLE profiles (
	symbol TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	managers TEXT NOT NULL, 
	company TEXT, 
	category TEXT, 
	launched DATE, 
	size DOUBLE, 
	benchmark TEXT, 
	management_fee DOUBLE, 
	custody_fee DOUBLE, 
	service_fee DOUBLE, 
	purchase_fee DOUBLE, 
	redemption_fee DOUBLE, 
	origin TEXT NOT NULL, 
	PRIMARY KEY (symbol, revision)
);
INSERT INTO "profiles" VALUES('900001.OF',3,'张三',NULL,NULL,NULL,NULL,NULL,0.012,NULL,NULL,NULL,NULL,'9108b23528cef03077d260e2');
CREATE TABLE receipts (
	receipt TEXT NOT NULL, 
	PRIMARY KEY (receipt)
);
INSERT INTO "receipts" VALUES('7ba58a9d1c59134376801e1d198046ca789a62bc1f285edfb501c464d03a5dac');
INSERT INTO "receipts" VALUES('6a26df15d92b8157ff6ae0abbc5dd4775d140e83c0cd9facc28b6b28916ae4b1');
INSERT INTO "receipts" VALUES('e525758032a19c026cade473258618cac9577b66190ed46bf0ed52829ee230c9');
INSERT INTO "receipts" VALUES('50cbd1a5ec2649c42a8c7214f429419a87b5973302c60c038f72b2c4cd7efdb0');
INSERT INTO "receipts" VALUES('db594e5b439652e0edf3ca7b4ec0d7fbc9c6fa9b13f1b313998a0e7d1d064c63');
INSERT INTO "receipts" VALUES('97aa9dfe3b4342215dc1a9ba7072c522c98ed411a826c5b126579fe406df2335');
INSERT INTO "receipts" VALUES('75f64e9623e7ba3d8824c77d25614e030d4a96b803621f4b31b9748b8bec9873');
CREATE TABLE runs (
	id TEXT NOT NULL, 
	session_id TEXT NOT NULL, 
	turn INTEGER NOT NULL, 
	asked_at DATETIME NOT NULL, 
	as_of DATE NOT NULL, 
	status TEXT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	request JSON, 
	answer JSON NOT NULL, 
	evidence JSON NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
);
INSERT INTO "runs" VALUES('cfdf49701c26','320c96a8d500',1,'2026-12-25 14:33:15.418355','2024-01-04','answered',0.00483896499997627,NULL,'{"status": "answered", "run_id": "cfdf49701c26", "session_id": "320c96a8d500", "as_of": "2024-01-04", "markdown": "Acme Anvils (ACME) closed at **$12.50** on 4 Jan 2024 [1].\n\n**Working** f1: close of 4 Jan 2024 = $12.50.\n\n**Sources**\n\n1. ACME.csv, 4 Jan 2024", "results": [{"id": "f1", "label": "Close of Acme Anvils (ACME) on 4 Jan 2024", "kind": "money", "value": 12.5, "currency": "USD", "symbol": "ACME", "date": "2024-01-04", "text": "$12.50", "formula": "close of 4 Jan 2024"}], "supporting": [], "instruments": ["ACME"], "sources": [{"title": "ACME.csv", "url": "file:///data/ACME.csv", "date": "2024-01-04"}], "charts": [], "assumptions": [], "context": "", "usage": {"model_calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0.0}, "calls": []}','{"format": 1, "plan": {"calls": [{"id": "f1", "tool": "close", "args": {"of": "ACME"}}], "results": ["f1"]}, "revision": 7, "backdated": true, "quotes": [], "values": {"f1": 12.5}, "figures": {"f1": {"label": "Close of Acme Anvils (ACME) on 4 Jan 2024", "text": "$12.50", "uses": [], "formula": "close of 4 Jan 2024", "notes": [], "rows": [{"dataset": "bars", "symbol": "ACME", "first": "2024-01-04", "last": "2024-01-04", "columns": ["close"], "cells": [], "title": "ACME.csv", "url": "file:///data/ACME.csv", "sha256": "ac189ae2dde6fdd8b55f0fbcccd2f77afe26fee501e25c8d048e6b96df46cbc1"}]}}, "row_hashes": {"ACME": "2d510026a304f6e0"}}');
CREATE TABLE series (
	symbol TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	first_day DATE, 
	last_day DATE, 
	length INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	parts TEXT NOT NULL, 
	packed BLOB NOT NULL, 
	PRIMARY KEY (symbol, revision)
);
INSERT INTO "series" VALUES('UNRATE',6,'2023-10-01','2023-11-01',2,'b4b34d412ca9c9d7886df899cd22db40dbb4e4a5e23c16b0fb8ed35f75335990','[["2023-10-01", "2023-11-01", "dcb93426f401e4afa8256e23"]]',X'AF4C000000000000CE4C0000000000003333333333330F409A99999999990D40');
CREATE TABLE sessions (
	id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	turns INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('320c96a8d500','Run a plan.','2026-12-25 14:33:15.418355','2026-12-25 14:33:15.418355',1);
CREATE TABLE snapshots (
	symbol TEXT NOT NULL, 
	day DATE NOT NULL, 
	revision INTEGER NOT NULL, 
	nav DOUBLE, 
	cumulative_nav DOUBLE, 
	returns JSON NOT NULL, 
	origin TEXT NOT NULL, 
	PRIMARY KEY (symbol, day, revision)
);
INSERT INTO "snapshots" VALUES('900001.OF','2024-01-04',4,1.5,NULL,'{"1y": 0.125}','cececed9c1fbaa2de3da5446');
CREATE TABLE state (
	identity TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	PRIMARY KEY (identity)
);
INSERT INTO "state" VALUES('312ee2b365cc4b22ad1b12cd35ab0c6a',7);
CREATE INDEX articles_by_day ON articles (day);
CREATE INDEX facts_by_tag ON facts (cik, tag);
CREATE INDEX runs_by_session ON runs (session_id, turn);
COMMIT;
