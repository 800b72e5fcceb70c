import papershelf


def test_a_spanning_header_stays_in_sight_while_its_table_scrolls(tmp_path, serve, phone):
    names = "".join(f"<th>Meadow{n}</th>" for n in range(12))
    table = f'<table><tr><th>Moss</th><th colspan="12">Cover (%)</th></tr><tr><th></th>{names}</tr>'
    (tmp_path / "a.md").write_text(f"# Moss\n\n## Results\n\n{table}<tr>{'<td>1</td>' * 13}</tr></table>\n")
    papershelf.build([str(tmp_path / "a.md")], folder=tmp_path)
    phone.goto(serve(tmp_path / "site") + "papers/a/")
    for left in (0, 5000):
        phone.locator(".scroll").evaluate("(box, left) => box.scrollTo(left, 0)", left)
        box = phone.get_by_text("Cover (%)").bounding_box()
        assert 0 < box["x"] < phone.viewport_size["width"] - box["width"]
