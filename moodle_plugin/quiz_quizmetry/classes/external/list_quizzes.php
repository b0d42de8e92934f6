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

namespace quiz_quizmetry\external;

use core_external\external_function_parameters;
use core_external\external_multiple_structure;
use core_external\external_single_structure;
use quiz_quizmetry\local\quizzes;

/**
 * The bridge's poll.
 *
 * @package    quiz_quizmetry
 * @copyright  2027 Quizmetry contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class list_quizzes extends bridge_function {
    /** @var int A cursor lapses after this long, so that a change without an event is found all the same. */
    private const CURSOR_LIFETIME = 10 * MINSECS;

    /**
     * Describe the parameters.
     *
     * @return external_function_parameters
     */
    public static function execute_parameters(): external_function_parameters {
        return new external_function_parameters([
            'cursor' => self::required(PARAM_ALPHANUMEXT, 'The cursor of an earlier reply, or nothing'),
        ]);
    }

    /**
     * List the quizzes that are or were switched on, unless nothing has changed.
     *
     * @param string $cursor
     * @return array
     */
    public static function execute(string $cursor): array {
        ['cursor' => $cursor] = self::validate_parameters(self::execute_parameters(), ['cursor' => $cursor]);
        self::require_bridge();

        $now = \core\di::get(\core\clock::class)->time();
        $site = ['site_id' => md5(get_site_identifier()), 'token_expires' => self::token_expires()];
        $digest = quizzes::digest();
        [$known, $lapses] = explode('-', "$cursor-0");
        if ($known === $digest && $now < (int) $lapses) {
            return ['cursor' => $cursor, 'changed' => false, 'quizzes' => []] + $site;
        }

        $lapses = $now + self::CURSOR_LIFETIME;
        $quizzes = [];
        foreach (quizzes::all() as $quiz) {
            $quiz->closed = $quiz->closes && $quiz->closes < $now;
            if ($quiz->closes && !$quiz->closed) {
                $lapses = min($lapses, $quiz->closes + 1);
            }
            $quizzes[] = [
                'id' => $quiz->id,
                'course_id' => $quiz->course,
                'module_id' => $quiz->cmid,
                'name' => $quiz->name,
                'course_name' => $quiz->fullname,
                'copied_from' => $quiz->copiedfrom,
                'enabled' => $quiz->enabled,
                'practice' => $quiz->practice,
                'closed' => $quiz->closed,
                'max_grade' => $quiz->grade,
                'revision' => md5(json_encode($quiz)),
            ];
        }
        return ['cursor' => "$digest-$lapses", 'changed' => true, 'quizzes' => $quizzes] + $site;
    }

    /**
     * Describe the result.
     *
     * @return external_single_structure
     */
    public static function execute_returns(): external_single_structure {
        return new external_single_structure([
            'cursor' => self::required(PARAM_ALPHANUMEXT, 'To send with the next poll'),
            'changed' => self::required(PARAM_BOOL, 'If not, the list of quizzes is empty and says nothing'),
            'quizzes' => new external_multiple_structure(new external_single_structure([
                'id' => self::required(PARAM_INT, 'Quiz id'),
                'course_id' => self::required(PARAM_INT, 'Course id'),
                'module_id' => self::required(PARAM_INT, 'Course module id'),
                'name' => self::required(PARAM_RAW, 'Quiz name'),
                'course_name' => self::required(PARAM_RAW, 'Full name of the course'),
                'copied_from' => new external_multiple_structure(
                    self::required(PARAM_INT, 'The course that its own was copied from, that one\'s original, and so on')
                ),
                'enabled' => self::required(PARAM_BOOL, 'Whether Quizmetry is on for it now'),
                'practice' => self::required(PARAM_BOOL, 'Whether confident marks are to be written at once'),
                'closed' => self::required(PARAM_BOOL, 'Whether it has closed for everyone, extensions included'),
                'max_grade' => self::required(PARAM_FLOAT, 'What it is out of in the gradebook'),
                'revision' => self::required(PARAM_ALPHANUM, 'Differs after any change to it, its attempts or its questions'),
            ])),
            'site_id' => self::required(PARAM_ALPHANUM, 'Tells this site from others'),
            'token_expires' => self::optional(PARAM_INT, 'When the token of this call expires, if ever'),
        ]);
    }
}
