package protocol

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
		{"UNTYPED_INPUTS", untypedInputs, "The types of input that take no text."},
		{"LONGEST_TEXT", 100_000, "How much of an element's text is read."},
		{"LONGEST_NAME", 1000, "No locator's name is longer, and a container's text can be the whole page."},
		{"LONGEST_KEY", 120, "A row's key is cut to this length."},
		{"LONGEST_STAND_IN_TEXT", 20_000, "How much of a stand-in element's text is read to name it."},
		{"MOST_CLIMBED", MostClimbed, "How many ancestors of an event's target are tried."},
		{"FARTHEST_LABEL", 32, "How far above a stand-in field its label is looked for."},

		// Sensing.
		{"PRESS_KEYS", PressKeys, "The keys that activate a control."},
		{"PRESS_SLOP_PX", 10, "A pointer that has moved further than this was dragged."},
		{"LATEST_CLICK_MS", 350, "A tap's click can come this long after its release. What happens to a control later is not the press's doing."},

		// Driving. The page picks by type, since a field may change its type on getting the focus.
		{"KEYED_TYPES", []string{"text", "search", "tel", "url", "email", "password", "textarea"}, "The fields that can be typed in key by key. In others, such as a date, half a value is no value."},
		{"UNFIT_VALUE", "The field cannot take this value.", "What is said of a field that refuses its text, where the browser has no message or might quote a secret."},
		{"POPUP_ROLES", []string{"menu", "listbox", "dialog", "alertdialog"}, "The driver waits for these to finish fading in or out."},
		{"LONGEST_POPUP_ANIMATION_MS", 500, "An animation with longer to go is no popup's coming or going."},
		{"AFTER_POPUP_ANIMATION_MS", 40, "An app takes a popup away a frame or two after its animation."},

		// Teaching.
		{"TEACH_OUTCOME_AFTER_MS", 700, "How long after a gesture its outcome is read."},
		{"TEACH_SHORTEST_PERSONAL", 3, "Typed text is kept out of lessons from this length. Shorter text is in too much else to be told apart."},
		{"TEACH_NAMING_ATTRIBUTES", []string{"data-testid", "data-test", "data-cy", "name", "role", "type"}, "The attributes that a proposed selector may rest on."},
		{"TEACH_KEY_ATTRIBUTES", []string{"data-id", "data-key", "data-row-id", "data-row-key"}, "The attributes that may hold a row's key, best first."},
		{"TEACH_MOST_CLASSES", 8, "How many of an element's classes are tried as selectors."},
		{"TEACH_MOST_HOLDERS", 4, "How many ancestors of a row are tried as its list."},
		{"TEACH_MOST_TEXTS", 8, "How many of a row's texts are tried as its key."},
		{"TEACH_MOST_PARTS", 3, "An element with more elements in it than this is a container, whose changes of text say little."},
		{"TEACH_LONGEST_TEXT", 200, "So is an element with more text than this."},
		{"TEACH_MOST_CHANGES", 100, "How many changed selectors an outcome lists."},
	}
}
