<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

namespace quiz_quizmetry\local;

use stdClass;

/**
 * Which quizzes use Quizmetry, and whether they have changed.
 *
 * @package    quiz_quizmetry
 * @copyright  2027 Quizmetry contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class quizzes {
    /**
     * A quiz's settings and waiting counts.
     *
     * @param int $quizid
     * @return stdClass|null null if it was never switched on.
     */
    public static function get(int $quizid): ?stdClass {
        global $DB;

        return $DB->get_record('quiz_quizmetry', ['quizid' => $quizid]) ?: null;
    }

    /**
     * Switch Quizmetry on or off for a quiz.
     *
     * @param int $quizid
     * @param bool $enabled
     * @param bool $practice whether confident marks are written at once.
     */
    public static function configure(int $quizid, bool $enabled, bool $practice): void {
        global $DB;

        $record = ['quizid' => $quizid, 'enabled' => (int) $enabled, 'practice' => (int) $practice];
        if ($existing = self::get($quizid)) {
            $DB->update_record('quiz_quizmetry', ['id' => $existing->id] + $record);
        } else if ($enabled) {
            $DB->insert_record('quiz_quizmetry', $record);
        }
        self::note_change('?', [$quizid]);
    }

    /**
     * Make the next poll report these quizzes as changed.
     *
     * @param string $quizids SQL that selects quiz ids.
     * @param array $params
     */
    public static function note_change(string $quizids, array $params): void {
        global $DB;

        $DB->execute("UPDATE {quiz_quizmetry} SET changes = changes + 1 WHERE quizid IN ($quizids)", $params);
    }

    /**
     * A value that differs after any noted change, for the price of one small query.
     *
     * @return string
     */
    public static function digest(): string {
        global $DB;

        $sums = $DB->get_record_sql('SELECT COUNT(1) AS n, SUM(id) AS ids, SUM(changes) AS changes FROM {quiz_quizmetry}');
        return md5(json_encode($sums));
    }

    /**
     * Every quiz that is or was switched on. The sums over its attempts show the changes that raise no event.
     *
     * @return stdClass[] each with closes: when the last extension ends, or 0 for never.
     */
    public static function all(): array {
        global $DB;

        $quizzes = $DB->get_records_sql(
            "SELECT q.id, q.course, q.name, q.grade, q.timeclose, q.overduehandling, q.graceperiod,
                    cm.id AS cmid, c.fullname, z.id AS recordid, z.enabled, z.practice, z.changes,
                    o.firstclose, o.lastclose, a.attempts, a.attemptids, a.attempttimes, a.attemptgrades
               FROM {quiz_quizmetry} z
               JOIN {quiz} q ON q.id = z.quizid
               JOIN {course} c ON c.id = q.course
               JOIN {modules} m ON m.name = 'quiz'
               JOIN {course_modules} cm ON cm.module = m.id AND cm.instance = q.id AND cm.deletioninprogress = 0
          LEFT JOIN (SELECT quiz, MIN(timeclose) AS firstclose, MAX(timeclose) AS lastclose
                       FROM {quiz_overrides}
                   GROUP BY quiz) o ON o.quiz = q.id
          LEFT JOIN (SELECT quiza.quiz, COUNT(1) AS attempts, SUM(quiza.id) AS attemptids,
                            SUM(quiza.timemodified) AS attempttimes, SUM(quiza.sumgrades) AS attemptgrades
                       FROM " . attempts::FINISHED . "
                       JOIN {quiz_quizmetry} used ON used.quizid = quiza.quiz
                   GROUP BY quiza.quiz) a ON a.quiz = q.id
           ORDER BY q.id"
        );
        $originals = $DB->get_records_select_menu('course', 'originalcourseid > 0', [], '', 'id, originalcourseid');
        foreach ($quizzes as $quiz) {
            $quiz->copiedfrom = [];
            $course = $quiz->course;
            while (($course = $originals[$course] ?? null) && !in_array($course, $quiz->copiedfrom)) {
                $quiz->copiedfrom[] = $course;
            }
            $endless = !$quiz->timeclose || ($quiz->firstclose !== null && !$quiz->firstclose);
            $grace = $quiz->overduehandling === 'graceperiod' ? $quiz->graceperiod : 0;
            $quiz->closes = $endless ? 0 : max((int) $quiz->timeclose, (int) $quiz->lastclose) + $grace;
        }
        return $quizzes;
    }
}
