import pytest

from tieout.team.guard import blocks

PIECES = [
    "## Title\n",
    "It hit $1.2\nbillion. More [a1].\n\n",
    "- one {f1}\n  goes on [a2]\n",
    "- two\n",
    "| a | 5% |\n",
    "\n",
    "끝입니다",
]


def chunked(text, size):
    return [text[at : at + size] for at in range(0, len(text), size)]


@pytest.mark.parametrize("size", [1, 2, 3, 7, 1000])
@pytest.mark.parametrize("thought", ["", "<think>It is 81%.\n\nOr not.</think>\n\n", "\n <think></think>"])
def test_the_pieces_do_not_depend_on_the_chunks(size, thought):
    assert list(blocks(chunked(thought + "".join(PIECES), size))) == PIECES


@pytest.mark.parametrize("text", ["", "<", "<thin", "  \n", "a <think>b</think>", "\n\nx\r\n"])
def test_the_pieces_join_to_the_text(text):
    assert "".join(blocks(chunked(text, 1))) == text


def test_a_thought_that_never_ends_is_no_answer():
    assert list(blocks(["<think>It is", " 81%"])) == []


def test_a_paragraph_is_given_before_the_next_is_read():
    def chunks():
        yield "The first.\n\n"
        raise AssertionError("read too far")

    assert next(blocks(chunks())) == "The first.\n\n"
