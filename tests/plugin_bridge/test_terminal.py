from plugin_bridge.terminal import echo_line


def test_an_answer_cannot_move_the_cursor_or_start_a_line(capsys):
    echo_line("attempt 7\tЁж\x1bc\x9b2K\r\nattempt 8")
    assert capsys.readouterr().out == "attempt 7\tЁж c 2K attempt 8\n"
