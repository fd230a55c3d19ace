package protocol

import (
	"slices"
	"strings"

	"footfall/core/input/upload"
	"footfall/core/policy/explore"
)

// Rule is a value that the page has to apply at once: before Go has loaded, or while it is a message away.
// `go generate ./jsbridge` writes each as a constant in web/src/generated/rules.ts.
type Rule struct {
	Name string
	// Value is anything that JSON can carry.
	Value any
	Doc   string
}

// MostClimbed is how many ancestors of an event's target are tried.
const MostClimbed = 64

// The limits of a page's transcript.
const (
	OutlineMostElements = 100_000
	OutlineMostDepth    = 300
)

const outlineAttributes = "role class href name title alt placeholder tabindex onclick draggable open inert required readonly multiple size min max colspan " +
	"rowspan accept controls data-testid data-icon data-tooltip data-id data-key data-row-id data-row-key datetime aria-label aria-placeholder aria-hidden " +
	"aria-modal aria-live aria-level aria-checked aria-pressed aria-selected aria-expanded aria-haspopup aria-current aria-disabled aria-required " +
	"aria-readonly aria-invalid aria-busy aria-sort aria-valuenow aria-valuetext aria-valuemin aria-valuemax aria-rowcount aria-setsize"

// KeyAttributes lists those that may hold a row's key, best first.
var KeyAttributes = []string{"data-id", "data-key", "data-row-id", "data-row-key"}

// PressKeys lists the keys that activate a control.
var PressKeys = []string{"Enter", " ", "Spacebar"}

// untypedInputs lists the types of input that take no text.
var untypedInputs = []string{"button", "submit", "reset", "image", "checkbox", "radio", "hidden", "file"}

// Rules lists what reading, sensing, driving and teaching apply. Only the generator calls it, so the wasm does not carry it.
func Rules() []Rule {
	return []Rule{
		// Reading.
		{"SECRET_AUTOCOMPLETE", []string{"cc-number", "cc-csc", "one-time-code", "current-password", "new-password"}, "A field with one of these in its `autocomplete` is secret."},
		{"SECRET_INPUT_TYPE", "password", "An input that has or ever had this type is secret, as is any input of the same name."},
		{"MOST_LABEL_WORDS", 8, "A longer label is a sentence, which may speak of a secret without asking for one."},
		{"MOST_PAST_SECRETS", 32, "How many values that secret fields no longer hold are still masked."},
		{"UNTYPED_INPUTS", untypedInputs, "The types of input that take no text."},
		{"LONGEST_TEXT", 100_000, "How much of an element's text is read."},
		{"NATIVE_ROLES", nativeRoles, "The roles that elements have with no attribute to say so."},
		{"OTHER_ROLES", strings.Fields(otherRoles), "The rest of ARIA's roles."},
		{"MOST_DRAWN_NAMES", 300, "A name with words that CSS has drawn is looked for only among so many elements."},
		{"LONGEST_NAME", 1000, "No locator's name is longer, and a container's text can be the whole page."},
		{"LONGEST_KEY", 120, "A row's key is cut to this length."},
		{"LONGEST_STAND_IN_TEXT", 20_000, "How much of a stand-in element's text is read to name it."},
		{"MOST_CLIMBED", MostClimbed, "How many ancestors of an event's target are tried."},
		{"FARTHEST_LABEL", 32, "How far above a stand-in field its label is looked for."},
		{"OUTLINE_ATTRIBUTES", slices.Concat(strings.Fields(outlineAttributes), explore.WriteMarks), "The attributes that a transcript has."},
		{"OUTLINE_MOST_ELEMENTS", OutlineMostElements, "A transcript ends after so many elements."},
		{"OUTLINE_MOST_CHARACTERS", 6_000_000, "It also ends at this length."},
		{"OUTLINE_MOST_DEPTH", OutlineMostDepth, "What lies deeper is left out of it."},

		// Sensing.
		{"PRESS_KEYS", PressKeys, "The keys that activate a control."},
		{"LONGEST_SEGMENT", 4, "Inputs side by side that take at most this many characters each are the boxes of one field."},
		{"LARGEST_DIGESTED", 100 << 20, "A person's file of more bytes than this is recorded with no digest."},
		{"PRESS_SLOP_PX", 10, "A pointer that has moved further than this was dragged."},
		{"LATEST_CLICK_MS", 350, "A tap's click can come this long after its release. What happens to a control later is not the press's doing."},

		// Driving. The page picks by type, since a field may change its type on getting the focus.
		{"KEYED_TYPES", []string{"text", "search", "tel", "url", "email", "password", "textarea"}, "The fields that can be typed in key by key. In others, such as a date, half a value is no value."},
		{"CODE_EDITORS", map[string]string{".monaco-editor": ".view-lines > .view-line", ".cm-content": ".cm-line", ".CodeMirror": ".CodeMirror-code .CodeMirror-line", ".ace_editor": ".ace_line"}, "The editors that draw only part of their text, each with its lines."},
		{"MOST_AROUND", 2000, "How much of the text beside a field is searched for its chips."},
		{"SLOW_KEY_MS", 50, "The pause after a key when a field is filled a second time, and the longest wait for a frame."},
		{"UNFIT_VALUE", "The field cannot take this value.", "What is said of a field that refuses its text, where the browser has no message or might quote a secret."},
		{"UPLOAD_MOST_BYTES", upload.MostBytes, "How large the files of one fire may be, in all."},
		{"POPUP_ROLES", []string{"menu", "listbox", "dialog", "alertdialog"}, "The driver waits for these to finish fading in or out."},
		{"LONGEST_POPUP_ANIMATION_MS", 500, "An animation with longer to go is no popup's coming or going."},
		{"AFTER_POPUP_ANIMATION_MS", 40, "An app takes a popup away a frame or two after its animation."},

		// Watching the page after a gesture. Words match whole and in any case, and in a class they are set apart by hyphens or capitals.
		{"MOST_MARKS", 16, "How many marks a page keeps."},
		{"MARK_RECENT_MS", 60_000, "For this long after a mark, a change is looked at and announced promptly."},
		{"LONGEST_GESTURE_MS", 2000, "The events of one gesture share a mark for this long."},
		{"CONTROL_STATES", []string{"disabled", "readonly", "open", "aria-disabled", "aria-expanded", "aria-pressed", "aria-selected", "aria-checked", "aria-current", "aria-sort"}, "A change to one of these attributes is a change of the page."},
		{"CLOCK_TEXT", `\b\d{1,2}:\d\d:\d\d(\.\d+)?( ?[ap]m\b)?|\b(\d+|an?|a few) ?(s|m|h|(sec|second|min|minute|hour)s?) (ago|left|remaining)\b|\bjust now\b`, "A pattern for text that changes only because time passes."},
		{"PASSING_ELEMENTS", "[role=tooltip],[role=timer],[role=marquee],#__next-route-announcer__,#gatsby-announcer,#svelte-announcer,[id*=route-announcer]", "What comes, goes or changes without being the result of anything."},
		{"PASSING_CLASSES", []string{"tooltip"}, "The classes of such things, where they float over the page."},
		{"AMBIENT_AFTER_MS", 250, "A change this long after any gesture may be the page's own doing."},
		{"AMBIENT_REPEATS", 3, "An element that changes so often in a row with no gesture, and has not stopped, is left out of changes."},
		{"MOST_AMBIENT", 500, "How many such elements are followed."},
		{"MESSAGE_CLASSES", []string{"alert", "toast", "snackbar", "flash", "notice", "notification", "notify", "error", "errors", "errorlist", "errornote", "messagelist", "success", "warning", "invalid-feedback", "text-danger"}, "An element with one of these words in a class is a message."},
		{"NOT_MESSAGE_CLASSES", []string{"btn", "button", "badge", "chip", "icon", "label", "link", "bg", "border", "has", "no", "boundary", "page", "header", "title", "close", "count", "lazy"}, "A class with one of these words says nothing of what an element is."},
		{"MESSAGE_ATTRIBUTES", []string{"class", "data-type", "data-state", "data-status", "data-severity", "data-variant", "data-level"}, "The attributes that may say what sort a message is."},
		{"MOST_MESSAGES", 10, "How many messages, and how many invalid fields, are reported."},
		{"LONGEST_MESSAGE", 300, "A message is cut to this length."},
		{"BUSY_CLASSES", []string{"spinner", "loader", "loading"}, "An element with one of these words in a class is a sign of work in progress."},
		{"UNDO_NAMES", []string{"undo", "rückgängig", "deshacer", "desfazer", "ongedaan maken"}, "A control whose name starts with one of these undoes something."},
		{"SUBMIT_NAMES", []string{"save", "submit", "send", "create", "update", "apply", "confirm", "ok"}, "A button with one of these in its name submits a form or a dialog that has no submit button."},
		{"SIGN_IN_NAMES", []string{"sign[ _-]?in", "log[ _-]?in", "log[ _-]?on", "anmelden", "connexion", "se connecter", "iniciar sesión", "entrar", "accedi"}, "Patterns for what a form for signing in calls itself."},
		{"SIGN_OUT_NAMES", []string{"sign[ _-]?out", "log[ _-]?out", "log[ _-]?off", "abmelden", "déconnexion", "se déconnecter", "cerrar sesión"}, "Patterns for how the caption of a control for signing out begins."},
		{"NOT_SIGN_IN_NAMES", []string{"sign ?up", "register", "create", "join", "change", "update", "save", "reset", "delete", "add"}, "Patterns for the buttons of other forms that ask for a password."},
		{"SIGN_IN_MOST_FIELDS", 3, "A form with more text fields than this is not for signing in."},

		// Teaching.
		{"TEACH_LOOKS_AFTER_MS", []int{60, 400, 1200}, "When the page is summed up, after a gesture or an answer."},
		{"TEACH_LONGEST_TEXT", 200, "How much of a text, a name or an entry a lesson has."},
		{"TEACH_MOST_HOLDERS", 12, "How many ancestors of an element are tried as its row, or to narrow its selector."},
		{"TEACH_NAMING_ATTRIBUTES", []string{"data-testid", "data-test", "data-cy", "name", "role", "type"}, "The attributes that a proposed selector may rest on."},
		{"TEACH_KEY_ATTRIBUTES", KeyAttributes, "The attributes that may hold a row's key, best first."},
		{"TEACH_MOST_CLASSES", 8, "How many of an element's classes are tried as selectors."},
		{"TEACH_MOST_TEXTS", 8, "How many of a row's texts are tried as its key."},
	}
}
