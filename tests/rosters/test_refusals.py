import subprocess
import sys
import zipfile

import pytest

from bot.errors import Refusal
from bot.rosters.read import read_roster
from tests.support.rosters import LEVY, YAML_GROUP, as_json, as_xml, tree, workbook, zipped

XML = as_xml(tree(*LEVY))
LAUGHS = '<!DOCTYPE roster [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'
BAD = {
    "PDF": b"%PDF-1.7\n\xe2\xe3",
    "picture": b"\x89PNG\r\n\x1a\n",
    "a picture": b"\xff\xd8\xff\xe0",
    "empty": b"\xef\xbb\xbf \n",
    "web page": b"<!DOCTYPE html><html></html>",
    "Word": zipped({"word/document.xml": b"", "other": b""}),
    "OpenDocument": zipped({"mimetype": b"", "content.xml": b""}),
    "UTF-8": "Jörg 60 pts".encode("cp1252"),
    "XML is broken or cut off at line 2": XML[:-30],
    "JSON is broken or cut off at line 1": as_json(tree(*LEVY))[:-30],
    "its start is cut off": as_json(tree(*LEVY))[30:],
    "damaged, cut off": zipped({"a.ros": XML})[:-30],
    "workbook is damaged": zipped({"xl/workbook.xml": b"<a"}),
    "holds 2 files": zipped({"a.ros": XML, "b.ros": XML}),
    "another archive": zipped({"a.rosz": zipped({"a.ros": XML})}),
    "unusual way": zipped({"a.ros": XML}, zipfile.ZIP_BZIP2),
    "catalogue": zipped({"a.cat": b'<?xml version="1.0"?><catalogue name="Men"/>'}),
    "a catalogue": b'{"characters": [], "core": []}',
    "not a roster from": b'{"hello": 1}',
    "no warriors": as_xml(tree()),
    "entities": LAUGHS.encode(),
    "YAML is broken at line 3": b"heros:\n  - hero: Ulf\n    rules: Mutation: Agile",
    "aliases": b"a: &a [x, x]\nb: &b [*a, *a]\nheros:\n  - hero: *b",
    "nested too deeply": b"<roster>" + b"<a>" * 500 + b"</a>" * 500 + b"</roster>",
    "too deeply": b'{"roster":' + b"[" * 50_000,
    "up to 5 MB": b" " * 5_000_001,
    "5 MB, unpacked": zipped({"a.ros": b" " * 5_000_001}),
    "up to 500 entries": b"Mage 9 pts\n" * 501,
    "500 entries": f"henchmen:\n{YAML_GROUP * 501}".encode(),
    "25,000 options": (b"Mage 9 pts" + b",a" * 100 + b"\n") * 251,
    "Line 2 is over": b"Mage 9 pts\n" + b"x" * 5001,
    "up to 200 options": b"Mage 9 pts" + b", hat" * 201,
    "from 1 to 10,000 models": b"0 Spearmen 9 pts",
    "In the row of Mage, “lots” is not a number": b"Name,Cost\nMage,lots",
    "which column is which": b"Spearmen,12,84",
    "never closed": b'Name,Type,Cost\n"Mage,a,9\nOgre,b,80\nDog,c,15\n',
    "row of column names": workbook(Sheet=[["Mage", 90]]),
}


@pytest.mark.parametrize("cause", BAD)
def test_the_refusal_names_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(BAD[cause])


CAPPED = """
import resource, struct
from bot.errors import Refusal
from bot.rosters.read import read_roster
from tests.support.rosters import zipped

bomb = bytearray(zipped({"a.ros": bytes(40_000_000)}))
struct.pack_into("<I", bomb, bomb.rfind(b"PK\\1\\2") + 24, 1000)  # It lies about its size.
files = [
    bytes(bomb),
    b"<roster>" + b"<a/>" * 1_200_000 + b"</roster>",
    b"<roster><forces><f><selections>" + b"<a/>" * 59_000 + b"</selections></f></forces></roster>",
    b'{"warriors": [' + b"{}," * 1_600_000 + b"{}]}",
    b"\\n" * 4_999_999 + b"x",
]
pages = int(open("/proc/self/statm").read().split()[0])
cap = pages * resource.getpagesize() + 150_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for file in files:
    try:
        read_roster(file)
    except Refusal:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_the_worst_files_are_refused_within_150_megabytes(pytestconfig):
    command = [sys.executable, "-c", CAPPED]
    done = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    assert done.stdout.split() == ["refused"] * 5, done.stderr
