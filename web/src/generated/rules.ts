// Generated from Go by `go generate ./jsbridge`. Do not edit.

/** A field with one of these in its `autocomplete` is secret. */
export const SECRET_AUTOCOMPLETE = ["cc-number","cc-csc","one-time-code","current-password","new-password"];

/** An input that has or ever had this type is secret, as is any input of the same name. */
export const SECRET_INPUT_TYPE = "password";

/** The types of input that take no text. */
export const UNTYPED_INPUTS = ["button","submit","reset","image","checkbox","radio","hidden","file"];

/** How much of an element's text is read. */
export const LONGEST_TEXT = 100000;

/** No locator's name is longer, and a container's text can be the whole page. */
export const LONGEST_NAME = 1000;

/** A row's key is cut to this length. */
export const LONGEST_KEY = 120;

/** How much of a stand-in element's text is read to name it. */
export const LONGEST_STAND_IN_TEXT = 20000;

/** How many ancestors of an event's target are tried. */
export const MOST_CLIMBED = 64;

/** How far above a stand-in field its label is looked for. */
export const FARTHEST_LABEL = 32;

/** The keys that activate a control. */
export const PRESS_KEYS = ["Enter"," ","Spacebar"];

/** A pointer that has moved further than this was dragged. */
export const PRESS_SLOP_PX = 10;

/** A tap's click can come this long after its release. What happens to a control later is not the press's doing. */
export const LATEST_CLICK_MS = 350;

/** The fields that can be typed in key by key. In others, such as a date, half a value is no value. */
export const KEYED_TYPES = ["text","search","tel","url","email","password","textarea"];

/** What is said of a field that refuses its text, where the browser has no message or might quote a secret. */
export const UNFIT_VALUE = "The field cannot take this value.";

/** The driver waits for these to finish fading in or out. */
export const POPUP_ROLES = ["menu","listbox","dialog","alertdialog"];

/** An animation with longer to go is no popup's coming or going. */
export const LONGEST_POPUP_ANIMATION_MS = 500;

/** An app takes a popup away a frame or two after its animation. */
export const AFTER_POPUP_ANIMATION_MS = 40;

/** How long after a gesture its outcome is read. */
export const TEACH_OUTCOME_AFTER_MS = 700;

/** Typed text is kept out of lessons from this length. Shorter text is in too much else to be told apart. */
export const TEACH_SHORTEST_PERSONAL = 3;

/** The attributes that a proposed selector may rest on. */
export const TEACH_NAMING_ATTRIBUTES = ["data-testid","data-test","data-cy","name","role","type"];

/** The attributes that may hold a row's key, best first. */
export const TEACH_KEY_ATTRIBUTES = ["data-id","data-key","data-row-id","data-row-key"];

/** How many of an element's classes are tried as selectors. */
export const TEACH_MOST_CLASSES = 8;

/** How many ancestors of a row are tried as its list. */
export const TEACH_MOST_HOLDERS = 4;

/** How many of a row's texts are tried as its key. */
export const TEACH_MOST_TEXTS = 8;

/** An element with more elements in it than this is a container, whose changes of text say little. */
export const TEACH_MOST_PARTS = 3;

/** So is an element with more text than this. */
export const TEACH_LONGEST_TEXT = 200;

/** How many changed selectors an outcome lists. */
export const TEACH_MOST_CHANGES = 100;

/** The first row whose facts all hold says whether a person made a gesture. */
export const CREDIT_RULES = [{"facts":["byDriver"],"byPerson":false},{"facts":["byCommand"],"byPerson":false},{"facts":["afterTyping"],"byPerson":true},{"facts":["byBrowser","afterScriptedClick"],"byPerson":false},{"facts":["byBrowser","afterScriptedEdit"],"byPerson":false},{"facts":["trusted"],"byPerson":true}];

/** Who answers an approval card, unless the app says. */
export const CARD_ANSWERER = "the person at the page";

/** The longest that a tab waits for a fire to settle before it answers the relay. */
export const RELAY_LONGEST_WAIT_MS = 5000;

/** How long a tool call in the extension waits for a page that is loading. */
export const CALL_AWAITS_PAGE_MS = 3000;

/** How long a question from the side panel waits for one. */
export const PANEL_AWAITS_PAGE_MS = 5000;

/** How many steps of a person's gestures are kept while the core loads. */
export const MOST_EARLY_STEPS = 1000;

/** How many reports a page keeps until the extension has stored them. The oldest go first. */
export const MOST_UNSTORED_REPORTS = 1000;

/** A busy page is read no more often than this. */
export const READ_CHANGES_EVERY_MS = 100;

/** How many lessons one recording holds. */
export const TEACH_MOST_LESSONS = 600;

/** How many rounds a test app waits for its session to come to rest. */
export const TEST_MOST_ROUNDS = 60;

/** How many microtasks such a round lasts. */
export const TEST_TURNS_IN_ROUND = 8;
