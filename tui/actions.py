"""Every action and its keys. The footers, help, the palette and docs/keys.md all come from here."""

from collections.abc import Mapping
from typing import NamedTuple

from diglot.core.base.messages import N_


class Action(NamedTuple):
    id: str
    """What `keys` in config.yaml calls it. Up to a dot it names the screen, if not the desk."""
    keys: str
    """With none, it is only in the palette until the user maps it."""
    help: str
    label: str = ""
    """For the footer. Without one it is not shown there."""

    @property
    def screen(self) -> str:
        return self.id.rpartition(".")[0] or "desk"


ACTIONS: Mapping[str, tuple[Action, ...]] = {
    N_("Reviewing"): (
        Action(
            "confirm",
            "y",
            N_("Confirm the segment, and go to the next unconfirmed one"),
            N_("confirm"),
        ),
        Action("unconfirm", "Y", N_("Mark the segment as not confirmed")),
        Action(
            "approve", "a", N_("Approve the whole chunk, and go to the next"), N_("approve chunk")
        ),
        Action("approve_clean", "A", N_("Approve every chunk that has no blocking finding")),
        Action("unapprove", "U", N_("Mark the chunk as not approved")),
        Action("edit", "e,enter", N_("Edit the segment"), N_("edit")),
        Action("next_flag", "n", N_("Go to the next item in the inbox"), N_("next in inbox")),
        Action("previous_flag", "N", N_("Go to the previous item in the inbox")),
        Action("fix", "f", N_("Apply the fix, or accept the correction or the suggestion")),
        Action("dismiss_finding", "d", N_("Dismiss the item, and leave the text as it is")),
        Action("dismiss_in_chunk", "D", N_("Dismiss all findings of this kind in the chunk")),
        Action("next_finding", "tab", N_("Select the next item of this segment")),
        Action("inbox", "!", N_("Open the inbox, which lists everything to decide"), N_("inbox")),
        Action("appeals", "p", N_("List the appeals, where the model disagrees with a check")),
        Action("corrections", "I", N_("List the imported corrections")),
        Action("comments", "Q", N_("List the comments")),
        Action("unmatched", "L", N_("List the imported text that matched no segment")),
        Action("comment", "C", N_("Add a comment or a query to the segment"), N_("comment")),
        Action(
            "context", "i", N_("Show or hide terms, memory matches and comments"), N_("context")
        ),
        Action("glossary", "g", N_("Open the glossary"), N_("glossary")),
        Action("add_term", "t", N_("Add or change a term from this line")),
        Action("add_word", "*", N_("Add the marked word to your spelling list")),
        Action("preview", "V", N_("Preview the page, or play the subtitle")),
        Action("write", "w", N_("Show the sign-off page, and write the output file"), N_("write")),
        Action("spot_check", "", N_("Spot check: read a random sample of the unread lines")),
        Action("scope", "W", N_("Switch between this file and all files")),
    ),
    N_("Moving"): (
        Action("down", "j,down", N_("Next segment")),
        Action("up", "k,up", N_("Previous segment")),
        Action("page_down", "pagedown", N_("Down a page")),
        Action("page_up", "pageup", N_("Up a page")),
        Action("first", "home", N_("First segment")),
        Action("last", "end", N_("Last segment")),
        Action("next_chunk", "]", N_("Next chunk")),
        Action("previous_chunk", "[", N_("Previous chunk")),
        Action("outline", "l", N_("List the scenes or headings, and go to one")),
        Action("next_file", "}", N_("Next episode or file")),
        Action("previous_file", "{", N_("Previous episode or file")),
        Action("go_to", ":", N_("Go to a segment by its number")),
        Action("filter", "v", N_("Filter the segments: flagged, unconfirmed and so on")),
    ),
    N_("Changing"): (
        Action("edit_chunk", "E", N_("Edit the chunk in $EDITOR")),
        Action("repeats", "=", N_("Copy this translation to its unconfirmed repetitions")),
        Action("marks", "m", N_("Edit the note, speaker, heading or position")),
        Action("drop", "x", N_("Leave the segment out of the output, or bring it back")),
        Action("keep", "X", N_("Keep the segment in the source language, or translate it again")),
        Action("keep_section", "ctrl+x", N_("Keep or translate the whole section, scene or page")),
        Action("correct_source", "c", N_("Correct the source, and translate it again")),
        Action("add_cue", "ctrl+n", N_("Add a cue where the transcript missed some speech")),
        Action("join", "J", N_("Join the segment with the next, or separate them again")),
        Action("shift_down", ">", N_("Shift imported lines down by one")),
        Action("shift_up", "<", N_("Shift imported lines up by one")),
        Action("search", "/", N_("Find and replace")),
        Action("concordance", "F", N_("Concordance: find earlier translations of a phrase")),
        Action("history", "h", N_("Show the segment's findings, review and history")),
        Action("undo", "u", N_("Undo"), N_("undo")),
        Action("redo", "ctrl+r", N_("Redo")),
    ),
    N_("Timing subtitles"): (
        Action("start_earlier", "(", N_("Start the cue a frame or 0.1 s earlier")),
        Action("start_later", ")", N_("Start the cue a frame or 0.1 s later")),
        Action("end_earlier", "-", N_("End the cue a frame or 0.1 s earlier")),
        Action("end_later", "+", N_("End the cue a frame or 0.1 s later")),
        Action("times", "z", N_("Type the cue's times")),
        Action("fix_timing", "ctrl+f", N_("Fix the cue's times by the style's rules")),
        Action("retime", "ctrl+t", N_("Shift, convert or fix the times of the whole file")),
        Action("reset_timing", "Z", N_("Reset the cue's times to those of the source")),
    ),
    N_("Asking the model"): (
        Action(
            "retry",
            "r",
            N_("Ask the model: again, shorter, other wordings and more"),
            N_("ask the model"),
        ),
        Action("shorter", "s", N_("Make this segment shorter")),
        Action("alternatives", "o", N_("Suggest other wordings")),
        Action("retry_chunk", "R", N_("Translate the chunk again")),
        Action("retry_stronger", "S", N_("Translate the chunk with another model")),
        Action("refine", "P", N_("Review and polish the chunk")),
        Action("proofread_chunk", "", N_("Proofread the chunk for errors of meaning")),
        Action("proofread_job", "", N_("Proofread the whole file for errors of meaning")),
    ),
    N_("The model"): (
        Action("brief", "b", N_("Show and edit the brief")),
        Action("introduction", "B", N_("Show and edit an article's introduction")),
        Action("switch_model", "M", N_("Switch provider or model")),
        Action("enter_key", "ctrl+k", N_("Enter an API key")),
        Action("pause", "space", N_("Pause or resume. After the brief, start translating")),
    ),
    N_("The desk"): (
        Action("track", "K", N_("Pick another of the video's tracks")),
        Action("open", "O", N_("Open a recent job or another file")),
        Action("reload", "ctrl+l", N_("Reload the source files after they have changed")),
        Action("settings", "comma", N_("Change the settings")),
        Action("theme", "T", N_("Switch between the dark and the light theme")),
        Action("palette", "ctrl+p", N_("Open the command palette")),
        Action("quit", "q", N_("Quit. Everything is saved"), N_("quit")),
        Action("help", "?", N_("List the keys"), N_("help")),
    ),
    N_("In the inbox"): (
        Action("inbox.accept", "y", N_("Accept the fix, correction or appeal. Resolve a comment")),
        Action("inbox.reject", "x", N_("Reject the correction or appeal. Dismiss a finding")),
        Action("inbox.accept_everywhere", "Y", N_("Accept this phrase in all files of the work")),
        Action("inbox.reject_with_reason", "X", N_("Reject the appeal, and tell the model why")),
        Action("inbox.answer", "a", N_("Answer the comment")),
        Action("inbox.resolve", "r", N_("Resolve the comment, or open it again")),
        Action(
            "inbox.show", "enter", N_("Go to the line, or list the lines of a repeated finding")
        ),
        Action("inbox.back", "escape,q", N_("Close the inbox")),
    ),
    N_("In the editor"): (
        Action("editor.save", "ctrl+s", N_("Save"), N_("save")),
        Action(
            "editor.confirm",
            "ctrl+j,ctrl+enter",
            N_("Save, confirm, and edit the next segment that is not confirmed"),
            N_("confirm"),
        ),
        Action(
            "editor.save_next",
            "ctrl+n",
            N_("Save, and go to the next untranslated segment"),
            N_("next"),
        ),
        Action("editor.copy_source", "ctrl+o", N_("Insert the source"), N_("copy source")),
        Action("editor.term", "ctrl+t", N_("Insert the next term that is missing"), N_("term")),
        Action(
            "editor.span",
            "ctrl+g",
            N_("Insert the next tag, link or code that is missing"),
            N_("tag"),
        ),
        Action(
            "editor.match",
            "ctrl+l",
            N_("Use the next fuzzy match or suggestion"),
            N_("match"),
        ),
        Action(
            "editor.split",
            "ctrl+r",
            N_("Split the cue or the source at the cursor"),
            N_("split"),
        ),
        Action(
            "editor.cancel",
            "escape",
            N_("Cancel. What you typed stays in the history"),
            N_("cancel"),
        ),
    ),
    N_("In the brief or the introduction"): (
        Action("brief.save", "ctrl+s", N_("Save"), N_("save")),
        Action("brief.cancel", "escape", N_("Close it without saving"), N_("cancel")),
    ),
    N_("In the preview of a page"): (
        Action("page.open", "o", N_("Open it in its own program"), N_("open")),
        Action("page.back", "escape,q,V", N_("Go back"), N_("back")),
    ),
    N_("In the glossary"): (
        Action("glossary.add", "a", N_("Add a term"), N_("add")),
        Action("glossary.edit", "e,enter", N_("Edit the term"), N_("edit")),
        Action("glossary.confirm", "c", N_("Confirm the term"), N_("confirm")),
        Action("glossary.delete", "d", N_("Delete the term"), N_("delete")),
        Action("glossary.uses", "l", N_("List the lines that use the term"), N_("lines")),
        Action("glossary.filter", "/", N_("Filter the terms"), N_("filter")),
        Action("glossary.undo", "u", N_("Undo"), N_("undo")),
        Action("glossary.confirm_all", "C", N_("Confirm every listed term"), N_("confirm all")),
        Action("glossary.back", "escape,q,g", N_("Go back"), N_("back")),
    ),
    N_("After changing a term"): (
        Action(
            "effects.replace",
            "enter",
            N_("Replace the old translation of the term"),
            N_("replace"),
        ),
        Action("effects.retranslate", "r", N_("Translate these lines again"), N_("retranslate")),
        Action("effects.flag", "f", N_("Leave these lines flagged"), N_("leave flagged")),
        Action("effects.back", "escape", N_("Leave the term as it was"), N_("cancel")),
    ),
    N_("When an edited line has repetitions"): (
        Action(
            "repeats.apply",
            "enter,y",
            N_("Copy the translation to the selected repetitions"),
            N_("apply"),
        ),
        Action("repeats.tick", "space", N_("Select or deselect the repetition"), N_("select")),
        Action(
            "repeats.back", "escape,n", N_("Leave the repetitions as they are"), N_("change none")
        ),
    ),
    N_("In find and replace"): (
        Action(
            "search.replace",
            "ctrl+s",
            N_("Replace in every line that is listed"),
            N_("replace all"),
        ),
        Action(
            "search.regex",
            "ctrl+r",
            N_("Switch between plain text and a regular expression"),
            N_("regex"),
        ),
        Action(
            "search.side",
            "ctrl+o",
            N_("Switch between translation and source"),
            N_("source/target"),
        ),
        Action(
            "search.scope",
            "ctrl+l",
            N_("Switch between this file and all files"),
            N_("all files"),
        ),
        Action("search.back", "escape", N_("Go back"), N_("back")),
    ),
}
BY_ID = {action.id: action for group in ACTIONS.values() for action in group}
IN_ONE_VIEW = {
    f"{view}.{name}": "undo" if name == "undo" else f"inbox.{name}"
    for view, names in {
        "appeals": ("accept", "accept_everywhere", "reject", "reject_with_reason"),
        "corrections": ("accept", "reject"),
        "comments": ("answer", "resolve"),
    }.items()
    for name in (*names, "show", "undo", "back")
}
"""IDs that map a key of the inbox for one kind of item only, each with the action it stands for."""


def ids_on(screen: str) -> list[str]:
    return [id for id, action in BY_ID.items() if action.screen == screen]
