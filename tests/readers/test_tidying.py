def test_colour_codes_and_padding_are_no_part_of_a_title(shelf):
    rows = [{"paper_id": "a", "title": "\x1b[32mLate Moss\x1b[0m\0", "text": "We weigh it."}]
    assert shelf.read(shelf.write("t.jsonl", rows))["a"].metadata.title == "Late Moss"
