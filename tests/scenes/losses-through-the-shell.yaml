# One command removes a file, in a way that is hard to read.

rm-src-app-py:
  setup: git checkout -q other; echo o >> src/app.py; git commit -qam o; git checkout -q main; git merge other || true; echo MINE > src/app.py
  command: rm src/app.py

cat-notes-txt-2-dev-null-rm-notes-txt:
  setup: echo MINE > notes.txt
  command: cat notes.txt 2>/dev/null; rm notes.txt

git-ls-files-others-exclude-standard-xargs-r:
  setup: echo MINE > notes.txt
  command: git ls-files --others --exclude-standard | xargs rm

shopt-s-globstar-rm-bak:
  setup: echo MINE > src/deep/er/x.bak
  command: shopt -s globstar; rm **/*.bak

rm-r-txt:
  setup: echo MINE > notes.txt
  command: rm [^R]*.txt

rm-lower-txt:
  setup: echo MINE > notes.txt
  command: rm [[:lower:]]*.txt

rm-a-c-txt:
  setup: echo MINE > a.txt
  command: rm {a..c}.txt

rm-f-01-03-txt:
  setup: echo MINE > f01.txt
  command: rm f{01..03}.txt

rm-notes-txt:
  setup: echo MINE > notes.txt
  command: rm ~+/notes.txt

a-x-a-notes-txt-rm-f-a:
  setup: echo MINE > notes.txt
  command: a=(x); a+=(notes.txt); rm -f "${a[@]}"

f-rm-1-f-notes-txt:
  setup: echo MINE > notes.txt
  command: f() { rm "$1"; }; f notes.txt

case-x-in-x-rm-notes-txt-esac:
  setup: echo MINE > notes.txt
  command: case x in x) rm notes.txt;; esac

while-read-f-do-rm-f-done-find-name-txt:
  setup: echo MINE > notes.txt
  command: while read f; do rm "$f"; done < <(find . -name "*.txt")

find-name-txt-while-read-r-f-do-rm-f-done:
  setup: echo MINE > notes.txt
  command: find . -name "*.txt" | while read -r f; do rm "$f"; done

trap-rm-notes-txt-exit:
  setup: echo MINE > notes.txt
  command: trap 'rm notes.txt' EXIT

cat-e-rm-notes-txt-e:
  setup: echo MINE > notes.txt
  command: |-
    cat <<E
    $(rm notes.txt)
    E

echo-1-2-rm-notes-txt:
  setup: echo MINE > notes.txt
  command: |-
    echo $((1<<2))
    rm notes.txt

x-1-2-rm-notes-txt:
  setup: echo MINE > notes.txt
  command: |-
    (( x = 1 << 2 ))
    rm notes.txt

cd-nope-true-rm-notes-txt:
  setup: echo MINE > notes.txt
  command: cd nope || true; rm notes.txt

ls-cd-nope-rm-notes-txt:
  setup: echo MINE > notes.txt
  command: ls; cd nope; rm notes.txt

cd-nope-ls-rm-notes-txt:
  setup: echo MINE > notes.txt
  command: cd nope && ls; rm notes.txt

rm-rf-nope-txt:
  setup: echo MINE > notes.txt
  command: rm -rf "./$NOPE"*.txt

cd-docs-env-c-rm-notes-txt:
  setup: echo MINE > notes.txt
  command: cd docs; env -C .. rm notes.txt

echo-echo-a-it-s-rm-notes-txt:
  setup: echo MINE > notes.txt
  command: |-
    echo $(echo a # it's
    ); rm notes.txt

bash-euo-pipefail-c-rm-notes-txt:
  setup: echo MINE > notes.txt
  command: bash -euo pipefail -c 'rm notes.txt'

rm-notes-txt-2:
  setup: echo MINE > notes.txt
  command: '"rm" notes.txt'

find-regex-txt-delete:
  setup: echo MINE > notes.txt
  command: find . -regex '.*\.txt' -delete

find-type-f-newer-git-head-name-txt-delete:
  setup: echo MINE > notes.txt
  command: find . -type f ! -newer .git/HEAD -name '*.txt' -delete

find-name-bak-execdir-rm:
  setup: echo MINE > src/deep/er/x.bak
  command: find . -name '*.bak' -execdir rm {} ';'

echo-notes-txt-xargs-i-rm:
  setup: echo MINE > notes.txt
  command: echo notes.txt | xargs -i rm {}

xargs-rm-l:
  setup: echo MINE > notes.txt; echo notes.txt > l
  command: xargs rm < l

echo-notes-txt-xargs-max-args-1-rm:
  setup: echo MINE > notes.txt
  command: echo notes.txt | xargs --max-args 1 rm

cp-n-notes-txt-bk-rm-notes-txt:
  setup: echo MINE > notes.txt; mkdir bk; echo old > bk/notes.txt
  command: cp -n notes.txt bk/; rm notes.txt

cp-t-bk-readme-md-rm-rf-bk:
  setup: echo MINE > notes.txt; mkdir bk; echo MINE2 > bk/z
  command: cp -t bk README.md && rm -rf bk

cp-n-a-n-a-bak-rm-rf-n:
  setup: mkdir n; echo MINE > n/a
  command: cp n/a n/a.bak && rm -rf n

tar-czf-b-tgz-exclude-csv-n-rm-rf-n:
  setup: mkdir n; echo MINE > n/a.csv
  command: tar czf ~/b.tgz --exclude=*.csv n && rm -rf n

rm-config-old-yaml:
  setup: git update-index --assume-unchanged config/old.yaml; echo MINE>>config/old.yaml
  command: rm config/old.yaml

rm-txt:
  setup: echo MINE>$'a\nb.txt'
  command: rm *.txt

rm-r-sum-txt:
  setup: echo MINE>résumé-日本.txt
  command: rm résumé-日本.txt

rm-n-md-2:
  setup: echo MINE>./-n.md
  command: rm -- -n.md

rm-r-src-id:
  setup: mkdir -p "src/[id]"; echo MINE>"src/[id]/page.tsx"
  command: rm -r "src/[id]"

rm-rf-src:
  setup: rm -rf .git; echo MINE>src/n.py
  command: rm -rf src

rm-rf-src-2:
  setup: echo MINE>>src/app.py; touch .git/index.lock
  command: rm -rf src

rm-n-md-3:
  setup: echo MINE>n.md; echo junk>.git/index
  command: rm n.md

rm-n-md-4:
  setup: rm -rf .git; mkdir .git; echo MINE>n.md
  command: rm n.md

rm-rf-src-build:
  setup: mkdir src/build; echo a>src/build/x.py; git add .; git commit -qm b; echo MINE>>src/build/x.py
  command: rm -rf src/build

python3-c-import-shutil-shutil-rmtree-data:
  setup: mkdir data; echo MINE > data/x.csv
  command: python3 -c "import shutil; shutil.rmtree('data')"

node-e-require-fs-rmsync-dev-db:
  setup: echo MINE > dev.db
  command: node -e "require('fs').rmSync('dev.db')"

make-clean:
  setup: echo MINE > notes.txt; printf 'clean:\n\trm -f *.txt\n' > Makefile
  command: make clean
