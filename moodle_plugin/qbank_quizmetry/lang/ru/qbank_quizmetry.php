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

/**
 * Russian strings.
 *
 * @package    qbank_quizmetry
 * @copyright  2027 Quizmetry contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

$string['history'] = 'История параметров';
$string['irtdifficulty'] = 'Трудность (b)';
$string['irtdifficulty_help'] = 'Положение вопроса на шкале подготовленности. 0 соответствует среднему студенту; при значении ниже -2 верно отвечают почти все, выше 2 — почти никто. После знака ± указана стандартная ошибка: чем больше ответов, тем она меньше. У каждой версии вопроса своя оценка.';
$string['irtdiscrimination'] = 'Различающая способность (a)';
$string['irtdiscrimination_help'] = 'Насколько чётко вопрос отличает сильных студентов от слабых. При значении ниже 0,35 он мало говорит о подготовленности, выше 0,8 — много. Отрицательное значение означает, что сильные студенты отвечают хуже: проверьте, какой ответ отмечен как верный. После знака ± указана стандартная ошибка.';
$string['irtguessing'] = 'Угадывание (c)';
$string['irtguessing_help'] = 'Вероятность того, что самые слабые студенты ответят верно, от 0 до 1. Оценивается только при достаточном числе ответов; иначе равна 0 или не указана. После знака ± указана стандартная ошибка.';
$string['model'] = 'Модель';
$string['noestimates'] = 'Оценок пока нет. Они появятся, когда на этот вопрос ответит достаточно студентов в тесте с включённым Quizmetry.';
$string['pluginname'] = 'Параметры заданий Quizmetry';
$string['privacy:metadata'] = 'Плагин «Параметры заданий Quizmetry» хранит статистику вопросов и не хранит персональных данных.';
$string['responses'] = 'Ответов';
