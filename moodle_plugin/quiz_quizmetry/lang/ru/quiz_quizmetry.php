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
 * @package    quiz_quizmetry
 * @copyright  2027 Quizmetry contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */

$string['bridgerole'] = 'Сервер Quizmetry';
$string['bridgerole_desc'] = 'Позволяет серверу Quizmetry читать попытки и выставлять оценки за эссе в тестах, где он включён.';
$string['bridgesettings'] = 'Настройки сервера Quizmetry';
$string['bridgesettings_desc'] = 'Добавьте эти строки в окружение сервера Quizmetry и выполните там <code>quizmetry doctor</code>.';
$string['bridgeurl'] = 'Адрес сервера Quizmetry';
$string['bridgeurl_help'] = 'Адрес, по которому браузеры преподавателей открывают <code>quizmetry serve</code>. Сам Moodle к нему не обращается, поэтому он может находиться во внутренней сети.';
$string['bridgeurl_invalid'] = 'Укажите полный адрес, например https://quizmetry.example.edu.';
$string['bridgeuser'] = '(автоматическая проверка)';
$string['checkbridge'] = 'Сервер Quizmetry';
$string['clihelp'] = 'Настраивает веб-службу, пользователя и токен для сервера Quizmetry и выводит его настройки.
Повторный запуск восстанавливает настройку и сохраняет токен.

Параметры:
  --bridge-url=URL  Адрес сервера Quizmetry для браузеров преподавателей. Нужен при первом запуске.
  --new-token       Заменить токен и секрет ссылок. Прежние перестанут работать.
  -h, --help        Показать эту справку.';
$string['enabled'] = 'Использовать Quizmetry в этом тесте';
$string['enabled_help'] = 'Завершённые попытки без имён студентов передаются на сервер Quizmetry вашего учебного заведения для анализа заданий. Эссе не оцениваются, пока преподаватель не подтвердит там ключ ответа. Оценки выставляются после закрытия теста или когда преподаватель их опубликует; оценка преподавателя никогда не заменяется.';
$string['enabledquizzes'] = 'Тестов с Quizmetry';
$string['findings'] = 'Замечания';
$string['intro'] = 'Quizmetry анализирует качество вопросов и оценивает письменные ответы на русском и английском языках.';
$string['itemanalysis'] = 'Анализ заданий';
$string['lastcall'] = 'Последнее обращение сервера';
$string['newtoken'] = 'Заменить токен и секрет ссылок';
$string['newtoken_help'] = 'Новый токен действует год. Прежние настройки сразу перестают работать, и сервер Quizmetry ждёт, пока вы не укажете новые. Данные при этом не теряются.';
$string['noitems'] = 'Анализа пока нет. Он появится здесь, когда тест завершит достаточно студентов.';
$string['notbridge'] = 'Эту функцию может вызывать только сервер Quizmetry.';
$string['notsetup'] = 'Quizmetry ещё не подключён. Администратор может настроить его в разделе «Администрирование > Плагины > Элементы курса > Тест > Quizmetry».';
$string['open'] = 'Открыть Quizmetry';
$string['pluginname'] = 'Quizmetry';
$string['practice'] = 'Тренировочный тест: выставлять оценки сразу';
$string['practice_help'] = 'Уверенные оценки и отзывы выставляются вскоре после каждой попытки, не дожидаясь закрытия теста или публикации преподавателем. Студенты, завершившие тест, смогут передать отзыв тем, кто его ещё не прошёл.';
$string['privacy:metadata:bridge'] = 'Завершённые попытки тестов с Quizmetry копируются на сервер Quizmetry учебного заведения для анализа заданий и оценивания. То, что удалено в Moodle, удаляется и там.';
$string['privacy:metadata:bridge:answers'] = 'Выбранные варианты и тексты письменных ответов.';
$string['privacy:metadata:bridge:marks'] = 'Оценки и комментарии к письменным ответам.';
$string['privacy:metadata:bridge:times'] = 'Время каждой попытки и время, затраченное на каждый вопрос.';
$string['privacy:metadata:bridge:userid'] = 'Идентификатор студента, а также преподавателя, который оценивает ответы или открывает Quizmetry. Имена и адреса электронной почты не передаются.';
$string['quizgone'] = 'Такого теста нет.';
$string['quizmetry'] = 'Quizmetry';
$string['quizmetry:configure'] = 'Включать и выключать Quizmetry в тесте';
$string['quizmetry:editthesaurus'] = 'Редактировать тезаурус Quizmetry';
$string['quizmetry:sync'] = 'Действовать от имени сервера Quizmetry';
$string['quizmetryreport'] = 'Quizmetry';
$string['quizoff'] = 'В этом тесте Quizmetry выключен.';
$string['setup'] = 'Настроить';
$string['setup_desc'] = 'Будут включены веб-службы, протокол REST и аутентификация для веб-служб. Будет создан пользователь, который может только читать попытки и выставлять оценки в тестах, выбранных преподавателями, и токен для него.';
$string['setupagain'] = 'Сохранить и восстановить настройку';
$string['setupdone'] = 'Сайт настроен для работы с Quizmetry.';
$string['setupheading'] = 'Настройка';
$string['stalled'] = 'Сервер Quizmetry давно не выходил на связь, поэтому данные на этой странице могли устареть. Если это продолжится, сообщите администратору.';
$string['status_expiring'] = 'Срок действия токена истекает в ближайшие 30 дней. Замените токен.';
$string['status_nevercalled'] = 'Сервер Quizmetry ещё не использовал свой токен.';
$string['status_notoken'] = 'Токен удалён или срок его действия истёк. Замените токен.';
$string['status_ok'] = 'Сервер Quizmetry на связи.';
$string['status_silent'] = 'Сервер Quizmetry не выходил на связь более 15 минут. Выполните на нём «quizmetry doctor».';
$string['tokenexpires'] = 'Токен действует до';
$string['tokenhidden'] = 'Токен был показан при создании. Если он утерян, замените его ниже.';
$string['tokenshown'] = 'Скопируйте токен сейчас: он показывается только один раз.';
$string['waitingkey'] = 'Ждут подтверждения ключа';
$string['waitingrelease'] = 'Оценены, ждут публикации';
$string['waitingreview'] = 'Ждут проверки преподавателем';
$string['writtenanswers'] = 'Письменные ответы';
