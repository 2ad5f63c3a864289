"""For each rule: prompts in which it must decide a word, and near misses in which it must not."""

MENTION_RULES = {
    # this, that, these, those
    "relative-that": (["add a check that rejects blanks", "anything else that matters?"], ["test that", "check that."]),
    "clause-that": (
        ["make sure that tests pass", "note that the API is v2", "cache users so that we save a query"],
        ["is that the cause?", "make that a function", "I think that is slow"],
    ),
    "degree-word": (["we don't need that many retries", "the parser is not that hard"], ["make that faster"]),
    "before-noun": (
        ["fix this failing test", "does this test pass?", "delete those two files"],
        ["why is this failing?", "does this work?", "these look wrong", "this crashes on startup"],
    ),
    "those-described": (["email those who signed up"], ["email those"]),
    "reverses-earlier-work": (["the old colour was fine, revert that"], ["revert that commit"]),
    "stated-earlier": (
        ["The build fails on CI. Why is that?", "the cache is cold could we warm this"],
        ["add tests for this", "create a branch and open a PR for this"],
    ),
    "demonstrative-points-outside": (
        ["explain this", "are these needed?", "hmmmm, that broke"],
        ["explain this function"],
    ),
    # it
    "it-acronym": (["ask the IT team"], ["ASK IT"]),
    "it-extraposed": (
        ["is it possible to pin Node?", "it would be great if CI were faster", "make it easy to add themes"],
        ["is it safe?", "it is hard to read", "it is ready to ship now"],
    ),
    "it-after-how": (["how hard would it be to add SSO?"], ["how big is it?"]),
    "it-seems": (
        ["it seems the cache is stale", "it turns out we need Redis"],
        ["it seems slow", "it looks like a bug"],
    ),
    "it-impersonal-verb": (
        ["it takes a minute to build", "does it make sense to shard?"],
        ["does it take arguments?", "does it make sense?"],
    ),
    "it-weather-or-time": (["it is late, stop here"], ["it is slow"]),
    "it-cleft": (["it was the migration that broke login"], ["it was the migration"]),
    "question-tag": (["Python 3.9 is enough, isn't it?"], ["isn't it broken?"]),
    # any pronoun
    "set-phrase": (
        ["got it", "that said, add tests", "that fixed it"],
        ["got it working?", "make it so much faster", "where do I get it?", "that is exactly what breaks"],
    ),
    "approval": (
        ["that works", "it looks good", "this is the right approach"],
        ["that works?", "it only works locally", "that is not right", "check if it works"],
    ),
    "introduced": (
        ["explain this: how tokens expire", "look at this\nsrc/app.py"],
        ["explain this:", "move this to src/app.py"],
    ),
    "attached": (
        ["why does this happen?\n```\nboom\n```", "fix it [Image #1]"],
        ["it broke again after we changed all of the settings on the server\n```\nboom\n```"],
    ),
    "named-earlier": (
        ["add a button and make it blue", "list the files and sort them"],
        ["the hook blocked it", "create a branch and fix it", "open the config and delete them", "get rid of it"],
    ),
    "pronoun-points-outside": (
        ["fix it", "update their names", "that's a good cleanup. ship it"],
        ["fix the parser and test it"],
    ),
    # vague words and pro-forms
    "vague-supplied": (["use this one: port 8080"], ["use this one"]),
    "pro-form-named-earlier": (["list the backups and delete the old ones"], ["delete the old ones"]),
    "the-other": (["use the other one", "now do the other bit"], ["support other databases", "they call each other"]),
    "unnamed-thing": (
        ["change something", "something is broken", "put the helper somewhere"],
        ["use Redis or something", "write something that parses dates", "don't change anything"],
    ),
    "unbounded-everything": (["delete everything"], ["delete everything in build/", "everything works"]),
    "unnamed-stuff": (["sort out the stuff"], ["move the auth stuff"]),
    "picked-one": (["take the second one", "keep the last two", "that one"], ["add one test", "pick one of the ports"]),
    "bare-quantifier": (["remove both", "fix all 5"], ["update both files", "run all tests", "no logs at all"]),
    "the-same": (["do the same for orders", "same for the footer"], ["use the same port", "keep the same as before"]),
    "the-remainder": (["drop the rest", "use the latter"], ["document the REST API", "read the rest of the file"]),
    "points-up": (["explain the above", "follow the plan above"], ["put the logo above the title"]),
    "generic-use": (["anything else?"], ["change something"]),
    # commands
    "routine-command": (["commit", "continue"], ["fix"]),
    "object-supplied": (["The parser leaks memory. Fix.", "fix: login times out"], ["yes, fix"]),
    "missing-object": (
        ["Refactor", "speed up", "can you fix?", "fix and commit", "apply to the branch"],
        ["review and fix the tests", "don't delete", "make sure", "check if CI is green", "debug mode is on"],
    ),
}

CORRECTION_RULES = {
    "names-a-misreading": (
        ["I meant the footer", "you misunderstood", "I meant to say staging"],
        [
            "I meant to write docs today",
            "yes, that's what I meant",
            "sorry if you misunderstood",
            "you did not follow the style guide",
            "I don't mean to be rude",
            "I did not ask the team yet",
            "I was asking around about Redis",
        ],
    ),
    "names-the-topic": (
        ["I was talking about the sidebar", "I'm only referring to the tests"],
        ["that's what I'm talking about", "the docs are talking about v2"],
    ),
    "not-what-i-asked": (
        ["that's not quite what I asked for", "not the table I was looking for"],
        ["not sure what I wanted there", "do not delete the file I asked about"],
    ),
    "restates-the-request": (
        ["I said the header", "I wanted a dropdown"],
        ["as I said, no rush", "I wanted to ask about CI"],
    ),
    "i-mean-a-thing": (["no I mean the sidebar"], ["I mean, why not", "I mean this is fine"]),
    "wrong-thing": (
        ["wrong branch", "you edited the wrong test"],
        ["wrong result again", "the link opens the wrong page"],
    ),
    "not-that": (
        ["not that one", "no, not in the header"],
        ["not sure", "not that I know of", "not working", "not for now", "not in production yet"],
    ),
    "want-this-not-that": (["I want it in the footer, not the header"], ["I want tabs, not sure where"]),
    "no-the-other": (
        ["no, the other one", "no, the footer"],
        ["no, the tests still fail", "no, keep going", "the other one"],
    ),
}
