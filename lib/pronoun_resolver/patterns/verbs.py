"""Verbs of everyday English and of coding talk, in their base form."""

from __future__ import annotations

from . import words
from .references import NEED_AN_OBJECT, ROUTINE

# "that" after one of these usually opens a clause.
REPORTING = words(
    """admit agree appear argue assert assume believe check claim complain conclude confirm consider decide discover
    doubt ensure expect explain feel figure find forget guarantee guess hear hope imagine imply indicate inform insist
    know learn mean mention note notice order assure pray prefer promise propose prove realise realize recall
    recommend remember remind report request require say see seem show specify state suggest suppose suspect tell
    think understand validate verify warn wish wonder worry"""
)
LINKING = words("seem look sound appear feel become get stay remain")
# These are verbs far more often than nouns, so "does this work" and "make that run" hold a pronoun.
RARELY_NOUNS = words(
    """affect allow apply become belong break come compile cover depend exist fail feel fit get give go happen help
    include hold keep know let look make matter mean need occur pass persist require run say seem solve sound stay
    stop suck survive take tell work"""
)

_OTHERS = words(
    """accept access achieve act activate adapt adhere align amend answer append approve archive arrive ask assign
    attach audit automate avoid back bake begin bind block blow bother bring browse buy cache calculate call cancel
    capture care carry catch cause choose clarify clear click clone close collapse collect combine comment compare
    compute conflict connect contain copy cost count crash cut deal decrease define delay deliver deprecate design
    destroy detect determine die differ dig discuss display download draft draw drive dump duplicate eat emit enforce
    enjoy enter escape evaluate examine exclude exit explore export expose fall feed fetch fill filter finalize fire
    flag focus follow force generate grab group grow hang hate highlight hit hurt identify ignore impact import
    increase insert inspect integrate introduce invoke involve join kill land last launch lead leak leave lift like
    limit link lint list listen live load lock log lose love maintain manage map mark match measure meet mess miss
    mock monitor name nuke offer open organize output override own parse paste pay perform pick pin place plan play
    point populate post prepare prevent print process produce provide publish put raise reach read rebuild receive
    record recreate refer reflect refresh regenerate register reject reload rely render reopen repeat reply reproduce
    rerun respond restart return reuse rip roll save scale scan scrap scroll search select sell send separate
    serve set settle share shift shrink shut sign sit skip slow sort speak speed spend squash stage stand start stash
    stick store strip submit succeed support swap switch sync tackle tag talk teach tear throw toggle touch trace
    track treat trigger trim truncate trust try turn type upload use view visit wait walk want waste watch win wire
    wrap write"""
)

IRREGULAR_PAST = dict(
    pair.split(":")
    for pair in words(
        """ate:eat became:become began:begin blew:blow bought:buy broke:break broken:break brought:bring built:build
        came:come caught:catch chose:choose chosen:choose done:do drew:draw drove:drive fell:fall felt:feel
        forgot:forget found:find gave:give given:give gone:go got:get gotten:get grew:grow heard:hear held:hold
        hid:hide hidden:hide hung:hang kept:keep knew:know known:know led:lead left:leave lost:lose made:make
        meant:mean met:meet paid:pay ran:run rebuilt:rebuild rewrote:rewrite said:say sat:sit saw:see seen:see
        sent:send shown:show sold:sell spent:spend spoke:speak stood:stand stuck:stick taken:take taught:teach
        thought:think threw:throw thrown:throw told:tell took:take understood:understand undid:undo undone:undo
        went:go won:win written:write wrote:write overwritten:overwrite"""
    )
)

REMOVING = words(
    """delete remove drop wipe overwrite force-push erase purge destroy rm nuke kill pkill truncate uninstall scrap
    trash prune clear unlink toss ditch del eliminate"""
)
# These act on work already done, which a prompt can describe but not supply.
REVERSING = words("revert undo rollback reset restore discard")
KEEPING = words("keep leave spare preserve retain")
VERBS = NEED_AN_OBJECT | ROUTINE | REPORTING | LINKING | RARELY_NOUNS | REMOVING | REVERSING | KEEPING | _OTHERS
# "Why did you ...?" with one of these asks for a reason. With any other verb it is a reproach.
REASONING = words("choose pick decide prefer opt recommend suggest propose think believe conclude say mention ask need")
# Every order to remove, revert or keep has one of these.
ORDER_WORDS = (REMOVING | REVERSING | KEEPING) | words(
    """back away out down clean rid force go need want still no not never without but except excluding besides than
    apart empty bin recreate regenerate stay hang hold"""
)
