from dos.kernel.drive import Drive
from dos.kernel.system import System


def test_an_unlisted_file_is_found_only_once_it_is_written():
    system = System(Drive({"A.ZZT": b"a", "B.ZZT": b"a"}, ["B.ZZT", "GONE.ZZT"]))
    assert system.files.existing_name("b.zzt") == "B.ZZT"
    assert system.drive.matching("*.ZZT") == ["A.ZZT"]
    system.files.create("B.ZZT")
    assert system.drive.matching("*.ZZT") == ["A.ZZT", "B.ZZT"]
