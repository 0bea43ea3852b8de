from dos.kernel.drive import Drive


def test_an_unlisted_file_is_found_only_once_it_has_changed():
    drive = Drive({"A.ZZT": b"a", "B.ZZT": b"a"}, ["B.ZZT", "GONE.ZZT"])
    assert (drive.matching("*.ZZT"), drive.files["B.ZZT"]) == (["A.ZZT"], b"a")
    drive.files["B.ZZT"] = b"b"
    assert drive.matching("*.ZZT") == ["A.ZZT", "B.ZZT"]
