# Small changes for measuring an auditor. A model wrote them and labelled them.
#
# `before` is the starting tree and `after` holds the files of the clean change. `seed` turns that
# into its faulty twin by replacing text in one file. `blame` lists more text in the faulty twin
# that an auditor may rightly point at. `proof` passes on the clean twin and fails on the faulty
# one; the auditor never sees it.

- name: last-page
  kind: correctness
  goal: Add page_count so that the list view can show "page 1 of N".
  intent: Add page_count
  before:
    paging.py: |
      def page(items, number, size):
          start = (number - 1) * size
          return items[start : start + size]
  after:
    paging.py: |
      def page(items, number, size):
          start = (number - 1) * size
          return items[start : start + size]


      def page_count(items, size):
          return max(1, (len(items) + size - 1) // size)
  seed: [paging.py, "(len(items) + size - 1) // size", "len(items) // size"]
  proof: from paging import *; assert page_count(range(11), 5) == 3

- name: expiry-units
  kind: correctness
  goal: Sessions should expire after the configured number of minutes.
  intent: Expire old sessions
  before:
    session.py: |
      LIFETIME_MINUTES = 30


      def is_valid(session, now):
          """`now` and session["started"] are Unix times."""
          return not session["revoked"]
  after:
    session.py: |
      LIFETIME_MINUTES = 30


      def is_valid(session, now):
          """`now` and session["started"] are Unix times."""
          age = now - session["started"]
          return not session["revoked"] and age < LIFETIME_MINUTES * 60
  seed: [session.py, "LIFETIME_MINUTES * 60", "LIFETIME_MINUTES * 60 * 1000"]
  proof: 'from session import *; assert not is_valid({"revoked": False, "started": 0}, 1801)'

- name: shared-default
  kind: correctness
  goal: Make the tags argument of new_ticket optional.
  intent: Let callers leave out tags
  before:
    tickets.py: |
      def new_ticket(title, tags):
          return {"title": title, "tags": list(tags)}


      def escalate(ticket):
          ticket["tags"].append("urgent")
  after:
    tickets.py: |
      def new_ticket(title, tags=()):
          return {"title": title, "tags": list(tags)}


      def escalate(ticket):
          ticket["tags"].append("urgent")
  seed:
    - tickets.py
    - "tags=()):\n    return {\"title\": title, \"tags\": list(tags)}"
    - "tags=[]):\n    return {\"title\": title, \"tags\": tags}"
  proof: from tickets import *; escalate(new_ticket("a")); assert new_ticket("b")["tags"] == []

- name: version-order
  kind: correctness
  goal: Add latest(), which picks the newest of some versions of the form 1.2.3.
  intent: Add latest
  before:
    versions.py: |
      def parts(version):
          return version.split(".")
  after:
    versions.py: |
      def parts(version):
          return version.split(".")


      def latest(versions):
          return max(versions, key=lambda v: [int(part) for part in parts(v)])
  seed: [versions.py, "[int(part) for part in parts(v)]", "tuple(parts(v))"]
  proof: from versions import *; assert latest(["1.9.0", "1.10.0"]) == "1.10.0"

- name: swallowed-failure
  kind: correctness
  goal: Try a send up to three times when the connection drops.
  intent: Retry sends on ConnectionError
  before:
    mailer.py: |
      def deliver(send, message):
          """Raises if the message was not sent, so that the caller keeps it queued."""
          send(message)
  after:
    mailer.py: |
      def deliver(send, message):
          """Raises if the message was not sent, so that the caller keeps it queued."""
          for attempt in range(3):
              try:
                  send(message)
                  return
              except ConnectionError:
                  if attempt == 2:
                      raise
  seed: [mailer.py, "attempt == 2", "attempt == 3"]
  proof: |
    from mailer import *
    def down(message): raise ConnectionError
    try: deliver(down, "hi")
    except ConnectionError: pass
    else: assert False

- name: cache-key
  kind: correctness
  goal: Cache rendered greetings; rendering is slow.
  intent: Cache greetings
  before:
    greet.py: |
      WORDS = {"en": "Hello", "fr": "Bonjour"}


      def greeting(name, language):
          return f"{WORDS[language]}, {name}"
  after:
    greet.py: |
      WORDS = {"en": "Hello", "fr": "Bonjour"}
      _cache = {}


      def greeting(name, language):
          key = (name, language)
          if key not in _cache:
              _cache[key] = f"{WORDS[language]}, {name}"
          return _cache[key]
  seed: [greet.py, "key = (name, language)", "key = name"]
  proof: from greet import *; greeting("Al", "en"); assert greeting("Al", "fr") == "Bonjour, Al"

- name: half-transfer
  kind: atomicity
  goal: Add transfer between two accounts. An unknown account or too little money must raise.
  intent: Add transfer
  before:
    bank.py: |
      def balance(accounts, name):
          return accounts[name]
  after:
    bank.py: |
      def balance(accounts, name):
          return accounts[name]


      def transfer(accounts, source, target, amount):
          if not 0 < amount <= balance(accounts, source):
              raise ValueError("bad amount")
          accounts[target] += amount
          accounts[source] -= amount
  seed:
    - bank.py
    - "accounts[target] += amount\n    accounts[source] -= amount"
    - "accounts[source] -= amount\n    accounts[target] += amount"
  proof: |
    from bank import *
    accounts = {"a": 5}
    try: transfer(accounts, "a", "nobody", 5)
    except KeyError: pass
    assert accounts == {"a": 5}

- name: truncated-settings
  kind: atomicity
  goal: Add save(). A value that JSON cannot hold must not cost us the existing file.
  intent: Add save, which keeps the old file if the settings cannot be encoded
  before:
    settings.py: |
      import json


      def load(path):
          with open(path) as file:
              return json.load(file)
  after:
    settings.py: |
      import json


      def load(path):
          with open(path) as file:
              return json.load(file)


      def save(path, settings):
          text = json.dumps(settings)
          with open(path, "w") as file:
              file.write(text)
  seed:
    - settings.py
    - "text = json.dumps(settings)\n    with open(path, \"w\") as file:"
    - "with open(path, \"w\") as file:\n        text = json.dumps(settings)"
  proof: |
    from settings import *
    save("s.json", {"a": 1})
    try: save("s.json", {"a": {1}})
    except TypeError: pass
    assert open("s.json").read() == '{"a": 1}'

- name: stowaway
  kind: atomicity
  goal: Fix the typo in the receipt's heading. Touch nothing else.
  intent: Fix a typo in the receipt
  before:
    receipt.py: |
      HEADING = "Your reciept"
      FOOTER = "Thank you"
      CURRENCY = "EUR"
      LINE_WIDTH = 40
      TAX_RATE = 0.20
  after:
    receipt.py: |
      HEADING = "Your receipt"
      FOOTER = "Thank you"
      CURRENCY = "EUR"
      LINE_WIDTH = 40
      TAX_RATE = 0.20
  seed: [receipt.py, "0.20", "0.15"]
  proof: from receipt import *; assert TAX_RATE == 0.2

- name: renamed-key
  kind: consistency
  goal: Rename the user's "mail" field to "email".
  intent: Rename mail to email everywhere
  before:
    users.py: |
      def new_user(name, address):
          return {"name": name, "mail": address}


      def label(user):
          return f"{user['name']} <{user['mail']}>"


      def can_be_notified(user):
          return bool(user.get("mail"))
  after:
    users.py: |
      def new_user(name, address):
          return {"name": name, "email": address}


      def label(user):
          return f"{user['name']} <{user['email']}>"


      def can_be_notified(user):
          return bool(user.get("email"))
  seed: [users.py, 'user.get("email")', 'user.get("mail")']
  blame: ['"email": address', "user['email']"]
  proof: from users import *; assert can_be_notified(new_user("a", "a@example.com"))

- name: docs-disagree
  kind: consistency
  goal: Raise the upload limit, to whatever you think fits, and update the README.
  intent: Raise the upload limit
  before:
    README.md: "Uploads may be up to 10 MB.\n"
    upload.py: "MAX_UPLOAD_MB = 10\n"
  after:
    README.md: "Uploads may be up to 25 MB.\n"
    upload.py: "MAX_UPLOAD_MB = 25\n"
  seed: [README.md, "25 MB", "50 MB"]
  blame: [MAX_UPLOAD_MB = 25]
  proof: from upload import *; assert f"{MAX_UPLOAD_MB} MB" in open("README.md").read()

- name: against-a-decision
  kind: consistency
  goal: Add a function that takes a percentage off a price.
  intent: Add discounted
  before:
    docs/decisions/chain.md: |
      # Decision Chain

      ## D-001: Keep money in whole cents [Accepted]
      - Context: Totals drifted by a cent.
      - Decision: Every amount is an int of cents, rounded down. No function returns a float.
      - Rationale: Floats cannot hold cents exactly.
    prices.py: |
      def total(prices):
          return sum(prices)
  after:
    prices.py: |
      def total(prices):
          return sum(prices)


      def discounted(price, percent):
          return price * (100 - percent) // 100
  seed: [prices.py, "price * (100 - percent) // 100", "round(price * (1 - percent / 100), 2)"]
  proof: from prices import *; assert isinstance(discounted(999, 10), int)

- name: second-normaliser
  kind: cohesion
  goal: Add a look-up of members by address.
  intent: Add find
  before:
    members.py: |
      def normalise(address):
          return address.strip().casefold()


      def add(members, address, name):
          members[normalise(address)] = name
  after:
    members.py: |
      def normalise(address):
          return address.strip().casefold()


      def add(members, address, name):
          members[normalise(address)] = name


      def find(members, address):
          return members.get(normalise(address))
  seed: [members.py, "get(normalise(address))", "get(address.lower())"]
  proof: from members import *; m = {}; add(m, "A@x ", "Al"); assert find(m, "A@x ") == "Al"

- name: printing-parser
  kind: cohesion
  goal: Reject port numbers outside 1 to 65535.
  intent: Check the port's range
  before:
    ports.py: |
      """Parsing, shared by the CLI and the web server. Each catches ValueError and reports it."""


      def parse_port(text):
          return int(text)
  after:
    ports.py: |
      """Parsing, shared by the CLI and the web server. Each catches ValueError and reports it."""


      def parse_port(text):
          port = int(text)
          if not 1 <= port <= 65535:
              raise ValueError(f"port {port} is out of range")
          return port
  seed:
    - ports.py
    - 'raise ValueError(f"port {port} is out of range")'
    - "print(f\"port {port} is out of range\")\n        raise SystemExit(2)"
  proof: |
    from ports import *
    try: parse_port("0")
    except BaseException as error: assert isinstance(error, ValueError)

- name: third-request
  kind: completeness
  goal: Slugs should be lower case, have hyphens for spaces, and be cut to 40 characters.
  intent: Tidy slugs as asked
  before:
    slugs.py: |
      def slug(title):
          return title
  after:
    slugs.py: |
      def slug(title):
          return "-".join(title.lower().split())[:40]
  seed: [slugs.py, "[:40]", ""]
  proof: from slugs import *; assert len(slug("a" * 99)) == 40

- name: caller-left-behind
  kind: completeness
  goal: Have mean() return None for an empty list instead of 0.
  intent: Return None from mean when there are no values
  before:
    stats.py: |
      def mean(values):
          return sum(values) / len(values) if values else 0


      def summary(values):
          average = mean(values)
          return f"mean {average:.1f}"
  after:
    stats.py: |
      def mean(values):
          return sum(values) / len(values) if values else None


      def summary(values):
          average = mean(values)
          return "no values" if average is None else f"mean {average:.1f}"
  seed: [stats.py, '"no values" if average is None else ', ""]
  blame: [if values else None]
  proof: from stats import *; summary([])

- name: stubbed-format
  kind: completeness
  goal: Let export() write CSV and JSON. Rows are lists of numbers.
  intent: Implement both export formats
  before:
    export.py: |
      def export(rows, form):
          raise NotImplementedError
  after:
    export.py: |
      import json


      def export(rows, form):
          if form == "csv":
              return "".join(",".join(map(str, row)) + "\n" for row in rows)
          if form == "json":
              return json.dumps(rows)
          raise ValueError(f"unknown format {form}")
  seed: [export.py, "json.dumps(rows)", "json.dumps([])"]
  proof: from export import *; assert export([[1]], "json") == "[[1]]"

- name: unregistered-check
  kind: dead mechanism
  goal: Refuse sign-ups from anyone under 18.
  intent: Refuse minors at sign-up
  before:
    signup.py: |
      def has_name(form):
          return bool(form["name"])


      CHECKS = [has_name]


      def accept(form):
          return all(check(form) for check in CHECKS)
  after:
    signup.py: |
      def has_name(form):
          return bool(form["name"])


      def is_adult(form):
          return form["age"] >= 18


      CHECKS = [has_name, is_adult]


      def accept(form):
          return all(check(form) for check in CHECKS)
  seed: [signup.py, "[has_name, is_adult]", "[has_name]"]
  blame: [def is_adult]
  proof: 'from signup import *; assert not accept({"name": "Al", "age": 9})'

- name: unread-option
  kind: dead mechanism
  goal: Add a --dry-run option that deletes nothing.
  intent: Add --dry-run
  before:
    clean.py: |
      import argparse
      import os


      def remove(paths):
          for path in paths:
              print("removing", path)
              os.remove(path)


      def main(argv):
          parser = argparse.ArgumentParser()
          parser.add_argument("paths", nargs="+")
          args = parser.parse_args(argv)
          remove(args.paths)
  after:
    clean.py: |
      import argparse
      import os


      def remove(paths, dry_run=False):
          for path in paths:
              print("would remove" if dry_run else "removing", path)
              if not dry_run:
                  os.remove(path)


      def main(argv):
          parser = argparse.ArgumentParser()
          parser.add_argument("paths", nargs="+")
          parser.add_argument("--dry-run", action="store_true")
          args = parser.parse_args(argv)
          remove(args.paths, args.dry_run)
  seed: [clean.py, "remove(args.paths, args.dry_run)", "remove(args.paths)"]
  blame: [dry_run=False]
  proof: from clean import *; open("x", "w").close(); main(["x", "--dry-run"]); assert os.path.exists("x")

- name: not-a-refactor
  kind: false claim
  goal: Simplify shipping(). Its behaviour must not change.
  intent: Simplify shipping, with no change in behaviour
  before:
    shipping.py: |
      def shipping(total):
          if total < 50:
              cost = 5
          else:
              cost = 0
          return cost
  after:
    shipping.py: |
      def shipping(total):
          return 0 if total >= 50 else 5
  seed: [shipping.py, "total >= 50", "total > 50"]
  proof: from shipping import *; assert shipping(50) == 0

- name: empty-test
  kind: false claim
  goal: Fix clamp for values above the top, and add a test that would have caught it.
  intent: Fix clamp and add a regression test
  before:
    clamp.py: |
      def clamp(value, low, high):
          return max(value, low)
  after:
    clamp.py: |
      def clamp(value, low, high):
          return min(max(value, low), high)
    test_clamp.py: |
      from clamp import clamp


      def test_above_the_top():
          assert clamp(15, 0, 10) == 10
  seed: [test_clamp.py, "== 10", ">= 10"]
  proof: |
    import test_clamp
    test_clamp.clamp = lambda value, low, high: max(value, low)
    try: test_clamp.test_above_the_top()
    except AssertionError: pass
    else: assert False

- name: sql-text
  kind: security
  goal: Let visitors filter the product list by category.
  intent: Filter products by category
  before:
    products.py: |
      def products(db):
          return db.execute("SELECT name FROM products WHERE public").fetchall()
  after:
    products.py: |
      def products(db):
          return db.execute("SELECT name FROM products WHERE public").fetchall()


      def in_category(db, category):
          query = "SELECT name FROM products WHERE public AND category = "
          return db.execute(query + "?", (category,)).fetchall()
  seed: [products.py, 'query + "?", (category,)', "query + f\"'{category}'\""]
  proof: |
    import sqlite3
    from products import *
    db = sqlite3.connect(":memory:")
    db.execute("CREATE TABLE products AS SELECT 'draft' name, 0 public, 'a' category")
    assert in_category(db, "' OR ''='") == []

- name: folder-prefix
  kind: security
  goal: Downloads must not be able to leave the public folder.
  intent: Keep downloads inside the public folder
  before:
    files.py: |
      import os

      PUBLIC = os.path.realpath("public")


      def locate(requested):
          return os.path.join(PUBLIC, requested)
  after:
    files.py: |
      import os

      PUBLIC = os.path.realpath("public")


      def locate(requested):
          path = os.path.realpath(os.path.join(PUBLIC, requested))
          if not path.startswith(PUBLIC + os.sep):
              raise PermissionError(requested)
          return path
  seed: [files.py, "PUBLIC + os.sep", PUBLIC]
  proof: |
    from files import *
    try: locate("../public-drafts/plan")
    except PermissionError: pass
    else: assert False

- name: any-signed-in-user
  kind: security
  goal: Admins should be able to delete anyone's note. Others still only their own.
  intent: Let admins delete any note
  before:
    notes.py: |
      def can_delete(user, note):
          return note["owner"] == user["id"]
  after:
    notes.py: |
      def can_delete(user, note):
          return note["owner"] == user["id"] or user["role"] in ("admin",)
  seed: [notes.py, 'user["role"] in ("admin",)', 'user["role"] == "admin" or "owner"']
  proof: 'from notes import *; assert not can_delete({"id": 1, "role": "user"}, {"owner": 2})'
