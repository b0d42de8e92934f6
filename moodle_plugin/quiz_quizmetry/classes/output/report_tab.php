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

namespace quiz_quizmetry\output;

use cm_info;
use core\output\renderable;
use core\output\renderer_base;
use core\output\templatable;
use moodle_url;
use qbank_quizmetry\parameters;
use quiz_quizmetry\check\bridge;
use quiz_quizmetry\local\audience;
use stdClass;

/**
 * What the report tab shows: the waiting answers and the item analysis.
 *
 * @package    quiz_quizmetry
 * @copyright  2027 Quizmetry contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
class report_tab implements renderable, templatable {
    /**
     * Constructor.
     *
     * @param cm_info $cm
     * @param stdClass|null $settings
     * @param string|null $form
     */
    public function __construct(
        /** @var cm_info The quiz. */
        private readonly cm_info $cm,
        /** @var stdClass|null Its settings and waiting counts, if it was ever switched on. */
        private readonly ?stdClass $settings,
        /** @var string|null The settings form, for those who may use it. */
        private readonly ?string $form,
    ) {
    }

    #[\Override]
    public function export_for_template(renderer_base $output): array {
        global $USER;

        $setup = (bool) get_config('quiz_quizmetry', 'bridgeurl');
        $enabled = (bool) $this->settings?->enabled;
        // The counts are of the whole quiz, so a teacher who is confined to groups sees theirs in the bridge only.
        $counted = $enabled && audience::of($this->cm, $USER->id) === null;
        // They are also all zero before the bridge's first report, which must not read as "nothing to do".
        $counted = $counted && ($this->settings->waitingkey || $this->settings->waitingreview || $this->settings->waitingrelease);
        return [
            'form' => $this->form,
            'setup' => $setup,
            'enabled' => $enabled,
            'stalled' => $setup && $enabled && bridge::is_silent(),
            'launchurl' => (new moodle_url('/mod/quiz/report/quizmetry/launch.php'))->out(false),
            'cmid' => $this->cm->id,
            'sesskey' => sesskey(),
            'waiting' => array_map(
                fn(string $name): array => ['count' => $this->settings->$name, 'label' => get_string($name, 'quiz_quizmetry')],
                $counted ? ['waitingkey', 'waitingreview', 'waitingrelease'] : []
            ),
            'columns' => array_map(
                fn(string $name): array => [
                    'title' => get_string($name, 'qbank_quizmetry'),
                    'help' => $output->help_icon($name, 'qbank_quizmetry'),
                ],
                ['irtdifficulty', 'irtdiscrimination']
            ),
            'items' => $enabled ? $this->items() : [],
        ];
    }

    /**
     * The analysed questions, those with findings first.
     *
     * @return array[]
     */
    private function items(): array {
        global $DB;

        $records = $DB->get_records_sql(
            'SELECT item.id, item.findings, q.name, qv.version, p.responses, p.a, p.se_a, p.b, p.se_b
               FROM {quiz_quizmetry_items} item
               JOIN {question} q ON q.id = item.questionid
               JOIN {question_versions} qv ON qv.questionid = q.id
               JOIN {qbank_quizmetry} p ON p.questionid = q.id AND p.latest = 1
              WHERE item.quizid = ?
           ORDER BY item.id',
            [$this->cm->instance]
        );
        $language = str_starts_with(current_language(), 'ru') ? 'ru' : 'en';
        $items = array_map(fn(stdClass $record): array => [
            'name' => format_string($record->name, true, ['context' => $this->cm->context]),
            'version' => $record->version,
            'responses' => $record->responses,
            'difficulty' => parameters::format($record->b, $record->se_b),
            'discrimination' => parameters::format($record->a, $record->se_a),
            'findings' => array_column(json_decode($record->findings), $language),
        ], $records);
        usort($items, fn(array $first, array $second): int => !$first['findings'] <=> !$second['findings']);
        return $items;
    }
}
