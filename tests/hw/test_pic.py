import pytest

from hw.pic import COMMAND_PORT, MASK_PORT, Pic

AT_SET_UP = (0x11, 0x08, 0x04, 0x01)


def initialised(first, *others):
    pic = Pic()
    pic.write(COMMAND_PORT, first)
    for word in others:
        pic.write(MASK_PORT, word)
    return pic


@pytest.fixture
def pic():
    return initialised(*AT_SET_UP)


def pulse(pic, *irqs):
    for irq in irqs:
        pic.set_line(irq, False)
        pic.set_line(irq, True)


def status(pic):
    """Requests and levels in service, as a program reads them."""
    values = []
    for command in (0x0A, 0x0B):
        pic.write(COMMAND_PORT, command)
        values.append(pic.read(COMMAND_PORT))
    return values


@pytest.mark.parametrize(
    "words", [(0x11, 0x50, 4, 1), (0x13, 0x50, 1), (0x12, 0x57), (0x10, 0x50, 4)]
)
def test_initialisation_takes_only_the_words_asked_for(words):
    pic = initialised(*words)
    assert pic.read(MASK_PORT) == 0
    pic.write(MASK_PORT, 0xF7)
    pulse(pic, 3)
    assert (pic.read(MASK_PORT), pic.acknowledge()) == (0xF7, 0x53)


def test_initialisation_clears_what_is_in_service(pic):
    pulse(pic, 2)
    pic.acknowledge()
    pic.write(COMMAND_PORT, 0x11)
    assert status(pic) == [0, 0]


def test_a_masked_request_is_recorded_and_comes_later(pic):
    pic.write(MASK_PORT, 0x02)
    pulse(pic, 1)
    assert (pic.wants_service(), status(pic)) == (False, [2, 0])
    pic.write(MASK_PORT, 0)
    assert (pic.acknowledge(), status(pic)) == (9, [0, 2])


@pytest.mark.parametrize(("irq", "breaks_in"), [(0, True), (2, True), (3, False), (4, False)])
def test_a_level_in_service_blocks_itself_and_lower_ones(pic, irq, breaks_in):
    pulse(pic, 5, 3)
    assert pic.acknowledge() == 8 + 3
    pulse(pic, irq)
    assert pic.wants_service() == breaks_in


@pytest.mark.parametrize(
    ("command", "left"), [(0x20, 0x10), (0x64, 0x02), (0x61, 0x10), (0x60, 0x12)]
)
def test_end_of_interrupt(pic, command, left):
    for irq in (4, 1):
        pulse(pic, irq)
        pic.acknowledge()
    pic.write(COMMAND_PORT, command)
    assert status(pic) == [0, left]


def test_automatic_end_of_interrupt():
    pic = initialised(0x13, 0x08, 0x03)
    pulse(pic, 0, 1)
    assert [pic.acknowledge(), pic.acknowledge(), *status(pic)] == [8, 9, 0, 0]


def test_extra_edges_are_lost_and_a_level_is_no_edge(pic):
    pulse(pic, 1, 1, 1)
    pic.acknowledge()
    pic.write(COMMAND_PORT, 0x20)
    pic.set_line(1, True)
    assert not pic.wants_service()


def test_a_withdrawn_request_is_acknowledged_as_irq7(pic):
    pulse(pic, 1)
    pic.set_line(1, False)
    assert (pic.acknowledge(), status(pic)) == (15, [0, 0])
