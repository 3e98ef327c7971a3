"""What a command would destroy, given the state of a real repository. No command is ever run."""

import os
import tempfile

import pytest

from p8git.core.git.repo import Repo
from p8git.guard.context import live_context
from p8git.guard.decide import judge_command, judge_path

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the commands name POSIX paths")


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


def rule(repo, command):
    with Repo(str(repo.path)) as opened:
        return judge_command(live_context(opened), command).fence


@pytest.fixture
def shop(repo):
    ignored = "data/\nbuild/\nnode_modules/\n*.log\n.env\n*.db\n"
    repo.commit(files={"src/a.py": "a\n", "src/b.py": "b\n", ".gitignore": ignored})
    return repo


DESTROYING = r"""
    npx prisma migrate reset --force
    pnpm prisma db push --force-reset
    dotenv -e .env -- npx prisma@6 migrate reset
    php artisan migrate:fresh --seed
    ./vendor/bin/sail artisan db:wipe
    docker compose exec app php artisan migrate:fresh
    uv run alembic -c db.ini downgrade base
    python -m alembic downgrade base
    python3 manage.py flush --noinput
    bin/rails db:drop db:create
    bundle exec rake db:reset
    mix ecto.reset
    supabase db reset --linked
    supabase db reset --dry-run
    psql -c 'DROP DATABASE shop'
    psql "$URL" --command="select 1; truncate orders"
    echo 'delete from users;' | mysql shop
    docker exec db sh -c "psql -c 'drop schema public cascade'"
    kubectl exec db-0 -- dropdb shop
    sqlite3 data/shop.db 'DROP TABLE users'
    mongosh shop --eval 'db.dropDatabase()'
    redis-cli -n 2 FLUSHALL
    terraform -chdir=infra destroy
    tofu apply -destroy -auto-approve
    pulumi destroy --yes
    kubectl delete namespace shop
    kubectl --context prod -n shop delete pvc/data
    kubectl delete pods --all
    kubectl delete ns shop --dry-run=none
    kubectl delete ns shop --dry-run=client --dry-run=none
    helm uninstall shop --dry-run=false
    docker system prune -af --volumes
    docker system prune --volumes --dry-run
    docker compose -f dev.yml down -v
    docker volume rm shop_data
    aws s3 rm --recursive s3://shop
    aws --profile prod s3 rm s3://shop --recursive --dry-run
    aws --region eu-west-1 rds delete-db-instance --db-instance-identifier shop
    gsutil -m rm -r gs://shop
    gcloud sql instances delete shop
    az group delete -n shop
    gh repo delete acme/shop --yes
    gh api -X DELETE repos/acme/shop
    npm run prisma -- migrate reset
    aws s3 rm s3://shop --recursive --exclude --dryrun
"""
HARMLESS = r"""
    npx prisma migrate dev --name reset
    prisma migrate reset --help
    php artisan migrate:reset --pretend
    php artisan migrate:fresh --env=testing
    RAILS_ENV=test bin/rails db:reset
    alembic downgrade -1
    alembic revision -m 'downgrade base'
    psql -c "select * from log where query = 'x; DROP TABLE a'"
    psql -c 'delete from users where id = 3'
    psql -h db -c 'select 1 -- drop table a'
    sqlite3 /tmp/try.db 'drop table a'
    sqlite3 :memory: 'create table a(b); drop table a'
    redis-cli get flushall
    terraform plan -destroy
    kubectl get namespace
    kubectl delete pod web-1
    kubectl delete namespace shop --dry-run=server
    helm uninstall shop --dry-run
    docker system prune -f
    docker compose down
    docker compose --dry-run down -v
    docker run --rm -v data:/data alpine ls
    docker exec app pkill node
    aws s3 rm s3://shop --recursive --dryrun
    aws s3 rm s3://shop/one.txt
    which dropdb createdb
    echo terraform destroy
    grep -r 'prisma migrate reset' docs
    git commit -m 'Run terraform destroy nightly'
    gh -R acme/shop pr merge 12 --squash
    gh pr create --title 'pr merge' --body x
    pkill -f 'vite --port 5199'
    pkill -P $$
    pkill -f shop-dev-server
    lsof -ti:3000 | xargs kill
    pgrep node; kill 4242
    python -m pytest -k dropdb tests
    go test ./cmd/helm -run delete
    gh api -X DELETE repos/acme/shop/issues/comments/7
    rm .git/some-tool/state.json
    git push -fn origin main
    git reflog expire --dry-run --all
    git commit --dry-run --no-verify
    printf 'create refs/heads/a HEAD\n' | git update-ref --stdin
    git update-ref refs/heads/a HEAD
    if a; then if b; then c; fi else d; fi
    while a; do for b in c; do d; done done
    if a; then { b; } fi
"""


@pytest.mark.parametrize("command", lines(DESTROYING))
def test_destroying_data_beyond_git_is_asked_about(guard, command):
    decision = judge_command(guard, command)
    assert (decision.decision, decision.rule) == ("ask", "guard/destroy-data")


@pytest.mark.parametrize("command", lines(HARMLESS))
def test_a_look_a_dry_run_and_a_mention_are_allowed(guard, command):
    assert judge_command(guard, command).allowed


@pytest.mark.parametrize(
    ("command", "fence"),
    [
        ("pkill node", "system"),
        ("pkill -9 -f python", "system"),
        ("killall node", "system"),
        ("kill -9 $(pgrep node)", "system"),
        ("ps aux | grep node | awk '{print $2}' | xargs kill", "system"),
        ("taskkill /F /IM node.exe", "system"),
        ("git clean -f --dry-run=none", "discard_work"),
        ("rm -rf .git/logs", "delete_vital"),
        ("rm -rf .git/o*", "delete_vital"),
        ("gh -R acme/shop pr merge 12 --admin", "blacklist"),
        ("gh pr --repo acme/shop merge --admin", "skip_review"),
        ("git update-ref --stdin", "discard_work"),
        ("echo 'delete refs/heads/a' | git update-ref --stdin", "discard_work"),
        ("git for-each-ref --format='delete %(refname)' | git update-ref --stdin", "discard_work"),
        (f"git update-ref refs/heads/a {'0' * 40}", "discard_work"),
        ("git clean -fdn --no-dry-run", "discard_work"),
        ("git commit --no-verify -m --dry-run", "skip_hooks"),
        ("git push -f -o --dry-run", "rewrite_history"),
        ("if a; then if b; then c; fi else git clean -fd; fi", "discard_work"),
        ("psql shop <<EOF\nBEGIN;\nDROP TABLE orders;\nEOF", "destroy_data"),
    ],
)
def test_other_ways_to_lose_something_are_stopped(guard, command, fence):
    assert judge_command(guard, command).fence == fence


def test_only_an_ignored_file_that_nothing_rebuilds_is_asked_about(shop):
    names = (
        "data/shop.db data/run.log .env build.log build/a.db node_modules/a/.env test.db new.sql"
    )
    shop.write(dict.fromkeys(names.split(), "x"))
    for command in ("rm data/shop.db", "rm -rf data", "rm data/*", "rm .env", "truncate -s0 .env"):
        assert rule(shop, command) == "destroy_data", command
    assert rule(shop, "find . -name '*.db' -delete") == "destroy_data"
    for words in (
        "build.log",
        "data/*.log",
        "-r build node_modules src",
        "test.db new.sql gone.db",
    ):
        assert rule(shop, f"rm {words}") is None, words
    assert rule(shop, "mv .env .env.old; find . -name '*.log' -delete") is None
    with Repo(str(shop.path)) as opened:
        assert judge_path(live_context(opened), "data/shop.db", "delete").fence == "destroy_data"


def test_overwriting_files_is_asked_about_only_where_there_is_work(shop):
    whole = ["git reset --hard", "git checkout .", "git restore :/", "git switch -f main"]
    whole += ["git checkout HEAD -- src", "git restore '*.py'", "cd src && git checkout a.py"]
    assert [rule(shop, command) for command in whole] == [None] * len(whole)
    shop.write({"src/a.py": "edited\n", "new.py": "untracked\n"})
    assert [rule(shop, command) for command in whole] == ["discard_work"] * len(whole)
    assert rule(shop, "git checkout src/b.py && git -C src restore b.py") is None
    assert rule(shop, "git checkout src/a.py src/b.py") == "discard_work"
    assert rule(shop, 'git restore "$FILE"') == "discard_work"
    shop.git("add", "src/a.py")
    assert rule(shop, "git restore src/a.py") is None  # from the index, which has the edit
    assert rule(shop, "git restore -SW src/a.py") == "discard_work"
    assert rule(shop, "git checkout HEAD src/a.py") == "discard_work"


def test_work_that_git_status_does_not_show_counts(shop):
    for command in (
        "git stash pop && git reset --hard",
        "git add . && git reset --hard",
        "mv notes.txt src/a.py && git checkout src/a.py",
        "git --work-tree=../other reset --hard",
        "git -C ../other reset --hard",
        "git reset --hard nowhere",
    ):
        assert rule(shop, command) == "discard_work", command
    shop.git("update-index", "--assume-unchanged", "src/b.py")
    assert rule(shop, "git restore src/b.py") == "discard_work"


def test_a_reset_is_asked_about_if_it_strands_a_commit_or_overwrites_an_untracked_file(shop):
    shop.commit(files={"src/b.py": None})
    assert rule(shop, "git reset --hard HEAD~1") == "discard_work"
    shop.git("branch", "kept")
    assert rule(shop, "git reset --hard HEAD~1") is None
    shop.write({"src/b.py": "untracked\n"})
    assert rule(shop, "git reset --hard HEAD~1") == "discard_work"


def test_an_old_law_cannot_be_restored_under_a_folder_s_name(shop):
    shop.commit(files={".p8.yaml": "version: 1\n"})
    assert rule(shop, "git restore --source=HEAD~1 .") == "edit_law"


def test_a_scratch_repository_is_the_agent_s_own_and_a_worktree_is_not(shop):
    made = "cd $(mktemp -d) && git init && git commit -n -m a && git reset --hard && rm -rf .git"
    assert rule(shop, made) is None
    assert rule(shop, "cd /tmp; git init p8-try; cd p8-try; git clean -fd; git stash drop") is None
    with tempfile.TemporaryDirectory() as folder:
        shop.git("clone", "--quiet", ".", f"{folder}/clone")
        shop.git("worktree", "add", f"{folder}/linked")
        assert rule(shop, f"git -C {folder}/clone clean -fd; rm -rf {folder}/clone/.git") is None
        for command, fence in {
            f"git -C {folder}/linked stash clear": "discard_work",
            f"cd {folder}/clone && git push --force": "rewrite_history",
            f"cd {folder}/clone && git config --global core.hooksPath x": "skip_hooks",
            f"cd {folder}/clone && git --git-dir={shop.path}/.git stash clear": "discard_work",
            f"cd {folder}/missing; git clean -fd": "discard_work",
            f"git worktree add {folder}/w && cd {folder}/w && git commit -n": "skip_hooks",
            f"ln -s $PWD {folder}/l && cd {folder}/l && git clean -fd": "discard_work",
        }.items():
            assert rule(shop, command) == fence, command
