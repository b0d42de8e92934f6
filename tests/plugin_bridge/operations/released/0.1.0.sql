BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE analyses (
	quiz_id INTEGER NOT NULL, 
	responses_revision INTEGER NOT NULL, 
	made_at DATETIME NOT NULL, 
	content TEXT, 
	obstacle TEXT, 
	pool TEXT, 
	CONSTRAINT pk_analyses PRIMARY KEY (quiz_id), 
	CONSTRAINT fk_analyses_quiz_id FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE
);
INSERT INTO "analyses" VALUES(1,2,'2027-01-08 10:50:02.040639',NULL,'Students'' marks differ on 1 of the 1 items. Item analysis needs at least two such items; add students or items.','1@2');
INSERT INTO "analyses" VALUES(2,0,'2027-01-08 10:50:02.164774','{"format": 1, "name": "marks", "model": "rasch", "converged": true, "iterations": 5, "log_likelihood": -25.865222225922103, "reliability": 0.677421, "persons": 12, "later_attempts": 0, "unusual_persons": 0, "fully_marked": 12, "mean_score": 0.527778, "internal_consistency": 0.682635, "reasons": [{"code": "partial_credit", "evidence": {"items": 1}}, {"code": "equal_slopes", "evidence": {"responses": 12, "gain": -0.070339}}, {"code": "too_few_for_guessing", "evidence": {"responses": 12, "needed": 300}}], "findings": [], "items": [{"id": "q1", "name": "q1", "text": "", "id_number": "", "model": "rasch", "a": 1.252358, "b": -0.393954, "c": 0.0, "d": null, "se_a": 0.403186, "se_b": 0.341066, "se_c": null, "se_d": null, "steps": [-0.393954], "levels": [0.0, 1.0], "without_time": null, "responses": 12, "unanswered": 0, "unmarked": 0, "facility": 0.666667, "standard_deviation": 0.492366, "intended_weight": 0.333333, "effective_weight": 0.340287, "discrimination_index": 0.504498, "discriminative_efficiency": 0.684211, "infit": 0.854642, "outfit": 0.691006, "s_x2": null, "s_x2_p": null, "flags": ["too_few_responses"], "findings": [{"code": "too_few_responses", "evidence": {"responses": 12, "needed": 15}}], "options": [], "curve": [[-4.0, 0.0005], [-3.8, 0.0007], [-3.6, 0.0011], [-3.4, 0.0017], [-3.2, 0.0025], [-3.0, 0.0039], [-2.8, 0.0059], [-2.6, 0.009], [-2.4, 0.0138], [-2.2, 0.0209], [-2.0, 0.0317], [-1.8, 0.0477], [-1.6, 0.0712], [-1.4, 0.1051], [-1.2, 0.1524], [-1.0, 0.2158], [-0.8, 0.2964], [-0.6, 0.3921], [-0.4, 0.4968], [-0.2, 0.6018], [0.0, 0.6982], [0.2, 0.7798], [0.4, 0.8443], [0.6, 0.8925], [0.8, 0.927], [1.0, 0.9511], [1.2, 0.9675], [1.4, 0.9785], [1.6, 0.9859], [1.8, 0.9907], [2.0, 0.9939], [2.2, 0.996], [2.4, 0.9974], [2.6, 0.9983], [2.8, 0.9989], [3.0, 0.9993], [3.2, 0.9995], [3.4, 0.9997], [3.6, 0.9998], [3.8, 0.9999], [4.0, 0.9999]], "observed": [[-0.633899986743927, 0.5, 6], [0.5940999984741211, 0.833299994468689, 6]]}, {"id": "q2", "name": "q2", "text": "", "id_number": "", "model": "pcm", "a": 1.252358, "b": -0.000837, "c": 0.0, "d": null, "se_a": 0.403186, "se_b": 0.278884, "se_c": null, "se_d": null, "steps": [-0.339491, 0.337818], "levels": [0.0, 0.5, 1.0], "without_time": null, "responses": 12, "unanswered": 0, "unmarked": 0, "facility": 0.5, "standard_deviation": 0.426401, "intended_weight": 0.333333, "effective_weight": 0.328343, "discrimination_index": 0.672166, "discriminative_efficiency": 0.714286, "infit": 0.864757, "outfit": 0.894119, "s_x2": null, "s_x2_p": null, "flags": ["too_few_responses"], "findings": [{"code": "too_few_responses", "evidence": {"responses": 12, "needed": 15}}], "options": [], "curve": [[-4.0, 0.0002], [-3.8, 0.0003], [-3.6, 0.0005], [-3.4, 0.0007], [-3.2, 0.0011], [-3.0, 0.0017], [-2.8, 0.0026], [-2.6, 0.004], [-2.4, 0.0062], [-2.2, 0.0094], [-2.0, 0.0144], [-1.8, 0.0218], [-1.6, 0.033], [-1.4, 0.0496], [-1.2, 0.0738], [-1.0, 0.1086], [-0.8, 0.1568], [-0.6, 0.221], [-0.4, 0.3018], [-0.2, 0.3969], [0.0, 0.5004], [0.2, 0.6039], [0.4, 0.6989], [0.6, 0.7796], [0.8, 0.8437], [1.0, 0.8918], [1.2, 0.9264], [1.4, 0.9506], [1.6, 0.9671], [1.8, 0.9783], [2.0, 0.9857], [2.2, 0.9906], [2.4, 0.9938], [2.6, 0.996], [2.8, 0.9974], [3.0, 0.9983], [3.2, 0.9989], [3.4, 0.9993], [3.6, 0.9995], [3.8, 0.9997], [4.0, 0.9998]], "observed": [[-0.517799973487854, 0.41670000553131104, 6], [0.5264000296592712, 0.583299994468689, 6]]}, {"id": "q3", "name": "q3", "text": "", "id_number": "", "model": "rasch", "a": 1.252358, "b": 0.139854, "c": 0.0, "d": null, "se_a": 0.403186, "se_b": 0.326921, "se_c": null, "se_d": null, "steps": [0.139854], "levels": [0.0, 1.0], "without_time": null, "responses": 12, "unanswered": 0, "unmarked": 0, "facility": 0.416667, "standard_deviation": 0.514929, "intended_weight": 0.333333, "effective_weight": 0.33137, "discrimination_index": 0.352454, "discriminative_efficiency": 0.454545, "infit": 1.144177, "outfit": 1.385968, "s_x2": null, "s_x2_p": null, "flags": ["too_few_responses"], "findings": [{"code": "too_few_responses", "evidence": {"responses": 12, "needed": 15}}], "options": [], "curve": [[-4.0, 0.0001], [-3.8, 0.0002], [-3.6, 0.0003], [-3.4, 0.0005], [-3.2, 0.0008], [-3.0, 0.0012], [-2.8, 0.0019], [-2.6, 0.0029], [-2.4, 0.0045], [-2.2, 0.0068], [-2.0, 0.0104], [-1.8, 0.0158], [-1.6, 0.024], [-1.4, 0.0363], [-1.2, 0.0545], [-1.0, 0.0812], [-0.8, 0.1191], [-0.6, 0.1715], [-0.4, 0.2406], [-0.2, 0.3266], [0.0, 0.4261], [0.2, 0.532], [0.4, 0.635], [0.6, 0.727], [0.8, 0.803], [1.0, 0.8619], [1.2, 0.9053], [1.4, 0.936], [1.6, 0.9572], [1.8, 0.9717], [2.0, 0.9813], [2.2, 0.9877], [2.4, 0.9919], [2.6, 0.9947], [2.8, 0.9965], [3.0, 0.9977], [3.2, 0.9985], [3.4, 0.999], [3.6, 0.9994], [3.8, 0.9996], [4.0, 0.9997]], "observed": [[-0.6543999910354614, 0.16670000553131104, 6], [0.7132999897003174, 0.666700005531311, 6]]}], "ability_counts": [[-3.875, 0], [-3.625, 0], [-3.375, 0], [-3.125, 0], [-2.875, 0], [-2.625, 0], [-2.375, 0], [-2.125, 0], [-1.875, 0], [-1.625, 0], [-1.375, 0], [-1.125, 2], [-0.875, 0], [-0.625, 3], [-0.375, 0], [-0.125, 2], [0.125, 0], [0.375, 2], [0.625, 0], [0.875, 0], [1.125, 3], [1.375, 0], [1.625, 0], [1.875, 0], [2.125, 0], [2.375, 0], [2.625, 0], [2.875, 0], [3.125, 0], [3.375, 0], [3.625, 0], [3.875, 0]], "information": [[-4.0, 0.0046], [-3.8, 0.0071], [-3.6, 0.0109], [-3.4, 0.0166], [-3.2, 0.0254], [-3.0, 0.0388], [-2.8, 0.0593], [-2.6, 0.0903], [-2.4, 0.1374], [-2.2, 0.2082], [-2.0, 0.3139], [-1.8, 0.4697], [-1.6, 0.6948], [-1.4, 1.0109], [-1.2, 1.4368], [-1.0, 1.9779], [-0.8, 2.6107], [-0.6, 3.2701], [-0.4, 3.8493], [-0.2, 4.2243], [0.0, 4.2983], [0.2, 4.0465], [0.4, 3.5318], [0.6, 2.8773], [0.8, 2.2106], [1.0, 1.6207], [1.2, 1.147], [1.4, 0.7913], [1.6, 0.5362], [1.8, 0.3589], [2.0, 0.2383], [2.2, 0.1573], [2.4, 0.1035], [2.6, 0.0679], [2.8, 0.0445], [3.0, 0.0291], [3.2, 0.0191], [3.4, 0.0125], [3.6, 0.0081], [3.8, 0.0053], [4.0, 0.0035]], "study": null}',NULL,'2@0');
CREATE TABLE answers (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	attempt_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	slot INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	has_attachment BOOLEAN NOT NULL, 
	step INTEGER NOT NULL, 
	reference TEXT NOT NULL, 
	released BOOLEAN NOT NULL, 
	held BOOLEAN NOT NULL, 
	basis TEXT, 
	proposal JSON, 
	proposed_score DOUBLE, 
	proposed_feedback TEXT, 
	doubtful BOOLEAN NOT NULL, 
	review_rank INTEGER, 
	standing_id INTEGER, 
	written_id INTEGER, 
	CONSTRAINT fk_answers_attempt_id FOREIGN KEY(attempt_id) REFERENCES attempts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_answers_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE, 
	CONSTRAINT uq_answers_attempt_id_slot UNIQUE (attempt_id, slot)
);
INSERT INTO "answers" VALUES(1,1,1,1,'The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.',0,0,'',1,0,'234e88409df72fa8679ed7acb6672e9a','{"score":1.0,"verdict":"correct","confidence":0.993,"review":false,"review_reasons":[],"spc":1.0,"feedback":"Correct.","language":"en","text":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","reasons":[{"point":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","kind":"answer","finding":"found","sentence":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","start":0,"end":94}],"matches":[{"start":4,"end":9,"score":1.0,"condition":1,"key_word":"earth"},{"start":12,"end":16,"score":1.0,"condition":1,"key_word":"axis"},{"start":20,"end":26,"score":1.0,"condition":1,"key_word":"tilted"},{"start":36,"end":46,"score":1.0,"condition":1,"key_word":"hemisphere"},{"start":52,"end":56,"score":1.0,"condition":1,"key_word":"more"},{"start":57,"end":63,"score":1.0,"condition":1,"key_word":"direct"},{"start":64,"end":72,"score":1.0,"condition":1,"key_word":"sunlight"},{"start":77,"end":81,"score":1.0,"condition":1,"key_word":"part"},{"start":89,"end":93,"score":1.0,"condition":1,"key_word":"year"}],"from_teacher":false,"model":"marker-2-afb3bcc35b","parser":"spacy-en_core_web_md-3.8.0+links3","thesaurus":"ad0ae24b8f8ebd18309372a77ffb37f2"}',1.0,'Correct.',0,NULL,2,2);
INSERT INTO "answers" VALUES(2,2,1,1,'Земная ось наклонена, поэтому полушария освещаются по-разному.',0,0,'',1,1,'471a8cc22e93f2393fd213af3d9f0a2d','{"score":0.81,"verdict":"correct","confidence":0.5,"review":true,"review_reasons":["language","unsure"],"spc":0.0,"feedback":"Correct.","language":"en","text":"Земная ось наклонена, поэтому полушария освещаются по-разному.","reasons":[{"point":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","kind":"answer","finding":"found","sentence":"Земная ось наклонена, поэтому полушария освещаются по-разному.","start":0,"end":62}],"matches":[{"start":0,"end":6,"score":0.0,"condition":null,"key_word":""},{"start":7,"end":10,"score":0.0,"condition":null,"key_word":""},{"start":11,"end":20,"score":0.0,"condition":null,"key_word":""},{"start":22,"end":29,"score":0.0,"condition":null,"key_word":""},{"start":30,"end":39,"score":0.0,"condition":null,"key_word":""},{"start":40,"end":50,"score":0.0,"condition":null,"key_word":""},{"start":51,"end":53,"score":0.0,"condition":null,"key_word":""},{"start":54,"end":61,"score":0.0,"condition":null,"key_word":""}],"from_teacher":false,"model":"marker-2-afb3bcc35b","parser":"spacy-en_core_web_md-3.8.0+links3","thesaurus":""}',0.81,'Correct.',1,NULL,1,1);
INSERT INTO "answers" VALUES(3,3,1,1,'Летом наша планета подходит ближе к Солнцу и сильнее нагревается.',0,0,'',1,1,'234e88409df72fa8679ed7acb6672e9a','{"score":0.7,"verdict":"partial","confidence":0.5,"review":true,"review_reasons":["language","unsure"],"spc":0.0,"feedback":"Partly correct: something is missing or not exact.","language":"en","text":"Летом наша планета подходит ближе к Солнцу и сильнее нагревается.","reasons":[{"point":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","kind":"answer","finding":"missing","sentence":"","start":0,"end":0}],"matches":[{"start":6,"end":10,"score":0.0,"condition":null,"key_word":""},{"start":11,"end":18,"score":0.0,"condition":null,"key_word":""},{"start":19,"end":27,"score":0.0,"condition":null,"key_word":""},{"start":28,"end":33,"score":0.0,"condition":null,"key_word":""},{"start":34,"end":35,"score":0.0,"condition":null,"key_word":""},{"start":36,"end":42,"score":0.0,"condition":null,"key_word":""},{"start":43,"end":44,"score":0.0,"condition":null,"key_word":""},{"start":45,"end":52,"score":0.0,"condition":null,"key_word":""},{"start":53,"end":64,"score":0.0,"condition":null,"key_word":""}],"from_teacher":false,"model":"marker-2-afb3bcc35b","parser":"spacy-en_core_web_md-3.8.0+links3","thesaurus":"ad0ae24b8f8ebd18309372a77ffb37f2"}',0.7,'Partly correct: something is missing or not exact.',1,0,NULL,NULL);
CREATE TABLE attempts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	quiz_id INTEGER NOT NULL, 
	source_id TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	person TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	email TEXT NOT NULL, 
	started DATETIME, 
	finished DATETIME, 
	responses JSON NOT NULL, 
	CONSTRAINT fk_attempts_quiz_id FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_attempts_quiz_id_source_id UNIQUE (quiz_id, source_id)
);
INSERT INTO "attempts" VALUES(1,1,'1','','1',1,'Seasons pupil 1','pupil1@example.com',NULL,NULL,'{"items":["essay"],"states":[3],"fractions":[null]}');
INSERT INTO "attempts" VALUES(2,1,'2','','2',2,'Seasons pupil 2','pupil2@example.com',NULL,NULL,'{"items":["essay"],"states":[3],"fractions":[null]}');
INSERT INTO "attempts" VALUES(3,1,'3','','3',3,'Seasons pupil 3','pupil3@example.com',NULL,NULL,'{"items":["essay"],"states":[3],"fractions":[null]}');
INSERT INTO "attempts" VALUES(4,2,'1','','1',1,'s0','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[1.0,0.5,0.0]}');
INSERT INTO "attempts" VALUES(5,2,'2','','2',2,'s1','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[1.0,1.0,1.0]}');
INSERT INTO "attempts" VALUES(6,2,'3','','3',3,'s2','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[0.0,0.0,0.0]}');
INSERT INTO "attempts" VALUES(7,2,'4','','4',4,'s3','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[1.0,1.0,0.0]}');
INSERT INTO "attempts" VALUES(8,2,'5','','5',5,'s4','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[1.0,0.5,1.0]}');
INSERT INTO "attempts" VALUES(9,2,'6','','6',6,'s5','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[0.0,0.0,0.0]}');
INSERT INTO "attempts" VALUES(10,2,'7','','7',7,'s6','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[1.0,1.0,1.0]}');
INSERT INTO "attempts" VALUES(11,2,'8','','8',8,'s7','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[0.0,0.5,0.0]}');
INSERT INTO "attempts" VALUES(12,2,'9','','9',9,'s8','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[1.0,0.0,0.0]}');
INSERT INTO "attempts" VALUES(13,2,'10','','10',10,'s9','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[1.0,1.0,1.0]}');
INSERT INTO "attempts" VALUES(14,2,'11','','11',11,'s10','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[0.0,0.0,1.0]}');
INSERT INTO "attempts" VALUES(15,2,'12','','12',12,'s11','',NULL,NULL,'{"items":["q1","q2","q3"],"states":[1,1,1],"fractions":[1.0,0.5,0.0]}');
CREATE TABLE course_subjects (
	course TEXT NOT NULL, 
	subject_id INTEGER NOT NULL, 
	CONSTRAINT pk_course_subjects PRIMARY KEY (course, subject_id), 
	CONSTRAINT fk_course_subjects_subject_id FOREIGN KEY(subject_id) REFERENCES subjects (id)
);
INSERT INTO "course_subjects" VALUES('1',1);
CREATE TABLE course_thesauri (
	course TEXT NOT NULL, 
	open_to_editors BOOLEAN NOT NULL, 
	CONSTRAINT pk_course_thesauri PRIMARY KEY (course)
);
INSERT INTO "course_thesauri" VALUES('1',0);
CREATE TABLE courses (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	moodle_id BIGINT, 
	owner TEXT, 
	name TEXT NOT NULL, 
	copied_from JSON NOT NULL, 
	CONSTRAINT uq_courses_moodle_id UNIQUE (moodle_id), 
	CONSTRAINT uq_courses_owner_name UNIQUE (owner, name)
);
INSERT INTO "courses" VALUES(1,NULL,'user:anna','Seasons course','[]');
INSERT INTO "courses" VALUES(2,NULL,'user:anna','Biology','[]');
CREATE TABLE credentials (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	label TEXT NOT NULL, 
	user_id INTEGER, 
	moodle_user_id BIGINT, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_credentials PRIMARY KEY (id), 
	CONSTRAINT fk_credentials_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	CONSTRAINT uq_credentials_digest UNIQUE (digest)
);
CREATE TABLE events (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at DATETIME NOT NULL, 
	actor TEXT NOT NULL, 
	action TEXT NOT NULL, 
	quiz_id INTEGER, 
	detail TEXT NOT NULL, 
	CONSTRAINT fk_events_quiz_id FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE SET NULL
);
INSERT INTO "events" VALUES(1,'2027-01-08 10:49:42.144006','user:anna','quiz_uploaded',1,'Seasons quiz');
INSERT INTO "events" VALUES(2,'2027-01-08 10:49:42.216331','user:anna','key_confirmed',1,'Seasons');
INSERT INTO "events" VALUES(3,'2027-01-08 10:50:01.021884','test','user_added',NULL,'anna: admin, editor, instructor');
INSERT INTO "events" VALUES(4,'2027-01-08 10:50:01.338416','user:anna','marks_given',1,'Seasons: 1 × 60%');
INSERT INTO "events" VALUES(5,'2027-01-08 10:50:01.701923','user:anna','marks_released',1,'3');
INSERT INTO "events" VALUES(6,'2027-01-08 10:50:01.905248','user:anna','quiz_uploaded',2,'marks');
INSERT INTO "events" VALUES(7,'2027-01-08 10:50:02.356901','user:anna','password_set',NULL,'');
CREATE TABLE fact_changes (
	id INTEGER NOT NULL, 
	subject_id INTEGER NOT NULL, 
	language TEXT NOT NULL, 
	action TEXT NOT NULL, 
	author TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	size INTEGER NOT NULL, 
	undone BOOLEAN NOT NULL, 
	CONSTRAINT pk_fact_changes PRIMARY KEY (id), 
	CONSTRAINT fk_fact_changes_subject_id FOREIGN KEY(subject_id) REFERENCES subjects (id)
);
INSERT INTO "fact_changes" VALUES(1,1,'en','add','user:anna','2027-01-08 10:50:01.103997',1,0);
CREATE TABLE fact_revisions (
	change_id INTEGER NOT NULL, 
	fact_id INTEGER NOT NULL, 
	"before" JSON NOT NULL, 
	"after" JSON NOT NULL, 
	CONSTRAINT pk_fact_revisions PRIMARY KEY (change_id, fact_id), 
	CONSTRAINT fk_fact_revisions_change_id FOREIGN KEY(change_id) REFERENCES fact_changes (id), 
	CONSTRAINT fk_fact_revisions_fact_id FOREIGN KEY(fact_id) REFERENCES facts (id)
);
INSERT INTO "fact_revisions" VALUES(1,1,'[]','["The axis is tilted.","The axis is inclined."]');
CREATE TABLE fact_suggestions (
	answer_id INTEGER NOT NULL, 
	basis TEXT NOT NULL, 
	signature TEXT, 
	phrases JSON NOT NULL, 
	words JSON NOT NULL, 
	CONSTRAINT pk_fact_suggestions PRIMARY KEY (answer_id), 
	CONSTRAINT fk_fact_suggestions_answer_id FOREIGN KEY(answer_id) REFERENCES answers (id) ON DELETE CASCADE
);
CREATE TABLE fact_terms (
	term TEXT NOT NULL, 
	fact_id INTEGER NOT NULL, 
	CONSTRAINT pk_fact_terms PRIMARY KEY (term, fact_id), 
	CONSTRAINT fk_fact_terms_fact_id FOREIGN KEY(fact_id) REFERENCES facts (id)
);
INSERT INTO "fact_terms" VALUES('axi',1);
INSERT INTO "fact_terms" VALUES('tilt',1);
INSERT INTO "fact_terms" VALUES('inclin',1);
CREATE TABLE facts (
	id INTEGER NOT NULL, 
	subject_id INTEGER NOT NULL, 
	language TEXT NOT NULL, 
	name TEXT NOT NULL, 
	phrases JSON NOT NULL, 
	digest TEXT, 
	CONSTRAINT pk_facts PRIMARY KEY (id), 
	CONSTRAINT fk_facts_subject_id FOREIGN KEY(subject_id) REFERENCES subjects (id), 
	CONSTRAINT uq_facts_subject_id_language_name UNIQUE (subject_id, language, name)
);
INSERT INTO "facts" VALUES(1,1,'en','1','["The axis is tilted.","The axis is inclined."]','cdbc759dd3ff3f2b6f6e09ecca1778e6');
CREATE TABLE failures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	quiz_id INTEGER NOT NULL, 
	step TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	cause TEXT NOT NULL, 
	tries INTEGER NOT NULL, 
	first_at DATETIME NOT NULL, 
	retry_at DATETIME NOT NULL, 
	CONSTRAINT fk_failures_quiz_id FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_failures_quiz_id_step_subject UNIQUE (quiz_id, step, subject)
);
CREATE TABLE items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	quiz_id INTEGER NOT NULL, 
	source_id TEXT NOT NULL, 
	entry TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	lineage JSON NOT NULL, 
	version INTEGER NOT NULL, 
	current BOOLEAN NOT NULL, 
	presented BOOLEAN NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	question_type TEXT NOT NULL, 
	max_mark DOUBLE NOT NULL, 
	options JSON NOT NULL, 
	right_option INTEGER, 
	grader_info TEXT NOT NULL, 
	id_number TEXT NOT NULL, 
	key_id INTEGER, 
	parent_id INTEGER, 
	CONSTRAINT fk_items_parent_id FOREIGN KEY(parent_id) REFERENCES items (id) ON DELETE SET NULL, 
	CONSTRAINT fk_items_quiz_id FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_items_quiz_id_source_id UNIQUE (quiz_id, source_id)
);
INSERT INTO "items" VALUES(1,1,'essay','upload:951ff1076d21a96f8c0aa244b93ec2e0','upload:951ff1076d21a96f8c0aa244b93ec2e0','[]',1,1,1,0,'Seasons','Why does the Earth have seasons?','essay',5.0,'[]',NULL,'The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.','',1,NULL);
INSERT INTO "items" VALUES(2,2,'q1','upload:6498e0313fb3faa293cb3d9ef3a92fca','upload:6498e0313fb3faa293cb3d9ef3a92fca','[]',1,1,1,0,'q1','','',1.0,'[]',NULL,'','',NULL,NULL);
INSERT INTO "items" VALUES(3,2,'q2','upload:2bc2f2dabca2a853174995c2292b8abd','upload:2bc2f2dabca2a853174995c2292b8abd','[]',1,1,1,1,'q2','','',1.0,'[]',NULL,'','',NULL,NULL);
INSERT INTO "items" VALUES(4,2,'q3','upload:5f115d54ef622231865f7278fa6121a5','upload:5f115d54ef622231865f7278fa6121a5','[]',1,1,1,2,'q3','','',1.0,'[]',NULL,'','',NULL,NULL);
CREATE TABLE keys (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	item_id INTEGER NOT NULL, 
	content JSON NOT NULL, 
	paraphrases BOOLEAN NOT NULL, 
	author TEXT NOT NULL, 
	confirmed_at DATETIME NOT NULL, 
	CONSTRAINT fk_keys_item_id FOREIGN KEY(item_id) REFERENCES items (id) ON DELETE CASCADE
);
INSERT INTO "keys" VALUES(1,1,'{"question":"Why does the Earth have seasons?","references":[{"text":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","kind":"answer","weight":1.0}],"needed":null,"strictness":"standard","language":null,"reveal":false}',0,'user:anna','2027-01-08 10:49:42.200284');
CREATE TABLE marks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	answer_id INTEGER NOT NULL, 
	origin VARCHAR(16) NOT NULL, 
	score DOUBLE, 
	feedback TEXT NOT NULL, 
	author TEXT, 
	author_moodle_id BIGINT, 
	given_at DATETIME NOT NULL, 
	written_at DATETIME, 
	token TEXT NOT NULL, 
	key_id INTEGER, 
	proposed_score DOUBLE, 
	proposal JSON, 
	decision_id INTEGER, 
	previous_id INTEGER, 
	CONSTRAINT ck_marks_score CHECK (score >= 0 AND score <= 1), 
	CONSTRAINT fk_marks_answer_id FOREIGN KEY(answer_id) REFERENCES answers (id) ON DELETE CASCADE
);
INSERT INTO "marks" VALUES(1,2,'pages',0.6,'Напишите по-английски.','user:anna',NULL,'2027-01-08 10:50:01.340350',NULL,'148b2336f21343e7854136b465514a30',1,0.81,'{"score":0.81,"verdict":"correct","confidence":0.5,"review":true,"review_reasons":["language","unsure"],"spc":0.0,"feedback":"Correct.","language":"en","text":"Земная ось наклонена, поэтому полушария освещаются по-разному.","reasons":[{"point":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","kind":"answer","finding":"found","sentence":"Земная ось наклонена, поэтому полушария освещаются по-разному.","start":0,"end":62}],"matches":[{"start":0,"end":6,"score":0.0,"condition":null,"key_word":""},{"start":7,"end":10,"score":0.0,"condition":null,"key_word":""},{"start":11,"end":20,"score":0.0,"condition":null,"key_word":""},{"start":22,"end":29,"score":0.0,"condition":null,"key_word":""},{"start":30,"end":39,"score":0.0,"condition":null,"key_word":""},{"start":40,"end":50,"score":0.0,"condition":null,"key_word":""},{"start":51,"end":53,"score":0.0,"condition":null,"key_word":""},{"start":54,"end":61,"score":0.0,"condition":null,"key_word":""}],"from_teacher":false,"model":"marker-2-afb3bcc35b","parser":"spacy-en_core_web_md-3.8.0+links3","thesaurus":""}',4,NULL);
INSERT INTO "marks" VALUES(2,1,'automatic',1.0,'Correct.',NULL,NULL,'2027-01-08 10:50:02.001146',NULL,'39c3c9864ccc456db267a0371fe53519',1,1.0,'{"score":1.0,"verdict":"correct","confidence":0.993,"review":false,"review_reasons":[],"spc":1.0,"feedback":"Correct.","language":"en","text":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","reasons":[{"point":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","kind":"answer","finding":"found","sentence":"The Earth''s axis is tilted, so each hemisphere gets more direct sunlight for part of the year.","start":0,"end":94}],"matches":[{"start":4,"end":9,"score":1.0,"condition":1,"key_word":"earth"},{"start":12,"end":16,"score":1.0,"condition":1,"key_word":"axis"},{"start":20,"end":26,"score":1.0,"condition":1,"key_word":"tilted"},{"start":36,"end":46,"score":1.0,"condition":1,"key_word":"hemisphere"},{"start":52,"end":56,"score":1.0,"condition":1,"key_word":"more"},{"start":57,"end":63,"score":1.0,"condition":1,"key_word":"direct"},{"start":64,"end":72,"score":1.0,"condition":1,"key_word":"sunlight"},{"start":77,"end":81,"score":1.0,"condition":1,"key_word":"part"},{"start":89,"end":93,"score":1.0,"condition":1,"key_word":"year"}],"from_teacher":false,"model":"marker-2-afb3bcc35b","parser":"spacy-en_core_web_md-3.8.0+links3","thesaurus":"ad0ae24b8f8ebd18309372a77ffb37f2"}',NULL,NULL);
CREATE TABLE phrase_parses (
	"key" TEXT NOT NULL, 
	links TEXT NOT NULL, 
	CONSTRAINT pk_phrase_parses PRIMARY KEY ("key")
);
CREATE TABLE private_facts (
	id INTEGER NOT NULL, 
	course TEXT NOT NULL, 
	name TEXT NOT NULL, 
	language TEXT NOT NULL, 
	phrases JSON NOT NULL, 
	author TEXT NOT NULL, 
	shared_with TEXT, 
	CONSTRAINT pk_private_facts PRIMARY KEY (id), 
	CONSTRAINT uq_private_facts_course_name UNIQUE (course, name)
);
CREATE TABLE quiz_grants (
	moodle_user_id BIGINT NOT NULL, 
	moodle_quiz_id BIGINT NOT NULL, 
	moodle_course_id BIGINT NOT NULL, 
	rights JSON NOT NULL, 
	students JSON, 
	return_url TEXT NOT NULL, 
	granted_at DATETIME NOT NULL, 
	CONSTRAINT pk_quiz_grants PRIMARY KEY (moodle_user_id, moodle_quiz_id)
);
CREATE TABLE quizzes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	course_id INTEGER NOT NULL, 
	moodle_id BIGINT, 
	name TEXT NOT NULL, 
	max_grade DOUBLE, 
	created_at DATETIME NOT NULL, 
	enabled BOOLEAN NOT NULL, 
	closed BOOLEAN NOT NULL, 
	write_at_once BOOLEAN NOT NULL, 
	moodle_revision TEXT, 
	pulled_revision TEXT, 
	pushed_summary TEXT, 
	revision INTEGER NOT NULL, 
	synced_revision INTEGER NOT NULL, 
	synced_with TEXT, 
	synced_at DATETIME, 
	due_since DATETIME, 
	responses_revision INTEGER NOT NULL, 
	CONSTRAINT fk_quizzes_course_id FOREIGN KEY(course_id) REFERENCES courses (id) ON DELETE CASCADE, 
	CONSTRAINT uq_quizzes_moodle_id UNIQUE (moodle_id)
);
INSERT INTO "quizzes" VALUES(1,1,NULL,'Seasons quiz',5.0,'2027-01-08 10:49:42.125204',1,0,0,NULL,NULL,NULL,4,4,'marker-2-afb3bcc35b 7459975f99e80ce5810bef6d99e021fbd6cd2ad1b8a5a6123c4eac7d690954aa a683096011db3975a1e401e33b0047d1f2677a11efe85ef12806f016ae039795','2027-01-08 10:50:02.064251',NULL,2);
INSERT INTO "quizzes" VALUES(2,2,NULL,'marks',NULL,'2027-01-08 10:50:01.900581',1,0,0,NULL,NULL,NULL,1,1,NULL,'2027-01-08 10:50:02.184853',NULL,0);
CREATE TABLE settled_suggestions (
	course TEXT NOT NULL, 
	signature TEXT NOT NULL, 
	CONSTRAINT pk_settled_suggestions PRIMARY KEY (course, signature)
);
CREATE TABLE site (
	id INTEGER NOT NULL, 
	identifier TEXT, 
	url TEXT, 
	cursor TEXT NOT NULL, 
	polled_at DATETIME, 
	token_expires_at DATETIME, 
	failure TEXT, 
	CONSTRAINT pk_site PRIMARY KEY (id)
);
CREATE TABLE subjects (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	folded_name TEXT NOT NULL, 
	digests JSON NOT NULL, 
	CONSTRAINT pk_subjects PRIMARY KEY (id), 
	CONSTRAINT uq_subjects_folded_name UNIQUE (folded_name)
);
INSERT INTO "subjects" VALUES(1,'Earth','earth','{"en":"509ecce30ce564045b3eef6092162085"}');
CREATE TABLE used_links (
	id TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_used_links PRIMARY KEY (id)
);
CREATE TABLE users (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	password_hash TEXT, 
	roles JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_users PRIMARY KEY (id), 
	CONSTRAINT uq_users_name UNIQUE (name)
);
INSERT INTO "users" VALUES(1,'anna','scrypt:32768:8:1$yUrUp7Ak7k8aLEAs$bbe7223133db3ccabac11127436a113d1002c1846cd5d5ebdebaf07130954f53448ab73c80a6e70c461bd604b3af432f798f291641c314a717633a79d5555255','["admin","editor","instructor"]','2027-01-08 10:50:01.016736');
CREATE INDEX ix_credentials_expires_at ON credentials (expires_at);
CREATE INDEX ix_credentials_user_id ON credentials (user_id);
CREATE INDEX ix_quizzes_course_id ON quizzes (course_id);
CREATE INDEX ix_attempts_quiz_id_person ON attempts (quiz_id, person);
CREATE INDEX ix_events_actor ON events (actor);
CREATE INDEX ix_events_at ON events (at);
CREATE INDEX ix_events_quiz_id ON events (quiz_id);
CREATE INDEX ix_fact_revisions_fact_id ON fact_revisions (fact_id);
CREATE INDEX ix_fact_terms_fact_id ON fact_terms (fact_id);
CREATE INDEX ix_items_entry ON items (entry);
CREATE INDEX ix_items_parent_id ON items (parent_id);
CREATE INDEX ix_items_quiz_id ON items (quiz_id);
CREATE INDEX ix_items_source_id ON items (source_id);
CREATE INDEX ix_items_stamp ON items (stamp);
CREATE INDEX ix_answers_item_id ON answers (item_id);
CREATE INDEX ix_keys_item_id ON keys (item_id);
CREATE INDEX ix_marks_answer_id ON marks (answer_id);
CREATE INDEX ix_marks_decision_id ON marks (decision_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('courses',2);
INSERT INTO "sqlite_sequence" VALUES('quizzes',2);
INSERT INTO "sqlite_sequence" VALUES('attempts',15);
INSERT INTO "sqlite_sequence" VALUES('events',7);
INSERT INTO "sqlite_sequence" VALUES('items',4);
INSERT INTO "sqlite_sequence" VALUES('answers',3);
INSERT INTO "sqlite_sequence" VALUES('keys',1);
INSERT INTO "sqlite_sequence" VALUES('marks',2);
COMMIT;
