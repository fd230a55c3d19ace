// Generated from Go by `go generate ./jsbridge`. Do not edit.

/** A field with one of these in its `autocomplete` is secret. */
export const SECRET_AUTOCOMPLETE = ["cc-number","cc-csc","one-time-code","current-password","new-password"];

/** An input that has or ever had this type is secret, as is any input of the same name. */
export const SECRET_INPUT_TYPE = "password";

/** A longer label is a sentence, which may speak of a secret without asking for one. */
export const MOST_LABEL_WORDS = 8;

/** How many values that secret fields no longer hold are still masked. */
export const MOST_PAST_SECRETS = 32;

/** The types of input that take no text. */
export const UNTYPED_INPUTS = ["button","submit","reset","image","checkbox","radio","hidden","file"];

/** How much of an element's text is read. */
export const LONGEST_TEXT = 100000;

/** The roles that elements have with no attribute to say so. */
export const NATIVE_ROLES = [{"role":"button","tags":"button","where":""},{"role":"button","tags":"input","where":":is([type=button],[type=submit],[type=reset],[type=image],[type=file])"},{"role":"link","tags":"a,area","where":"[*|href]"},{"role":"textbox","tags":"textarea","where":""},{"role":"textbox","tags":"input","where":":not([type=button],[type=submit],[type=reset],[type=image],[type=checkbox],[type=radio],[type=search],[type=number],[type=range],[type=hidden],[type=color],[type=file])"},{"role":"checkbox","tags":"input","where":"[type=checkbox]"},{"role":"radio","tags":"input","where":"[type=radio]"},{"role":"searchbox","tags":"input","where":"[type=search]"},{"role":"spinbutton","tags":"input","where":"[type=number]"},{"role":"slider","tags":"input","where":"[type=range]"},{"role":"option","tags":"option","where":""},{"role":"listbox","tags":"select","where":":is([multiple],[size]:not([size=\"\"],[size=\"0\"],[size=\"1\"]))"},{"role":"listbox","tags":"datalist","where":""},{"role":"combobox","tags":"select","where":":not(:is([multiple],[size]:not([size=\"\"],[size=\"0\"],[size=\"1\"])))"},{"role":"combobox","tags":"input","where":"[list]:is([type=search],[type=number],:not([type=button],[type=submit],[type=reset],[type=image],[type=checkbox],[type=radio],[type=search],[type=number],[type=range],[type=hidden],[type=color],[type=file]))"},{"role":"ColorWell","tags":"input","where":"[type=color]"},{"role":"Date","tags":"input","where":"[type=date]"},{"role":"InputTime","tags":"input","where":"[type=time]"},{"role":"DateTime","tags":"input","where":":is([type=datetime-local],[type=month],[type=week])"},{"role":"DisclosureTriangle","tags":"summary","where":""},{"role":"progressbar","tags":"progress","where":""},{"role":"meter","tags":"meter","where":""},{"role":"status","tags":"output","where":""},{"role":"dialog","tags":"dialog","where":""},{"role":"main","tags":"main","where":""},{"role":"navigation","tags":"nav","where":""},{"role":"search","tags":"search","where":""},{"role":"form","tags":"form","where":""},{"role":"region","tags":"section","where":""},{"role":"article","tags":"article","where":""},{"role":"complementary","tags":"aside","where":""},{"role":"group","tags":"fieldset,details,optgroup,address,hgroup","where":""},{"role":"banner","tags":"header","where":":not(:is(article,aside,main,nav,section,[role=article],[role=complementary],[role=main],[role=navigation]) *)"},{"role":"sectionheader","tags":"header","where":":is(:is(article,aside,main,nav,section,[role=article],[role=complementary],[role=main],[role=navigation]) *)"},{"role":"contentinfo","tags":"footer","where":":not(:is(article,aside,main,nav,section,[role=article],[role=complementary],[role=main],[role=navigation]) *)"},{"role":"sectionfooter","tags":"footer","where":":is(:is(article,aside,main,nav,section,[role=article],[role=complementary],[role=main],[role=navigation]) *)"},{"role":"table","tags":"table","where":""},{"role":"caption","tags":"caption","where":""},{"role":"rowgroup","tags":"thead,tbody,tfoot","where":""},{"role":"row","tags":"tr","where":""},{"role":"cell","tags":"td","where":""},{"role":"gridcell","tags":"td","where":":is(:is([role=grid],[role=treegrid]) *)"},{"role":"rowheader","tags":"th","where":":is([scope^=row i],tr:has(\u003etd:not(:empty))\u003e:not([scope^=col i]))"},{"role":"columnheader","tags":"th","where":":not([scope^=row i],tbody\u003etr:not(:first-child)\u003e:is([scope^=row i],tr:has(\u003etd:not(:empty))\u003e:not([scope^=col i])))"},{"role":"heading","tags":"h1,h2,h3,h4,h5,h6","where":""},{"role":"list","tags":"ul,ol,menu","where":""},{"role":"listitem","tags":"li","where":""},{"role":"term","tags":"dt,dfn","where":""},{"role":"definition","tags":"dd","where":""},{"role":"img","tags":"img,svg","where":""},{"role":"figure","tags":"figure","where":""},{"role":"separator","tags":"hr","where":""},{"role":"paragraph","tags":"p","where":""},{"role":"blockquote","tags":"blockquote","where":""},{"role":"code","tags":"code","where":""},{"role":"emphasis","tags":"em","where":""},{"role":"strong","tags":"strong","where":""},{"role":"mark","tags":"mark","where":""},{"role":"time","tags":"time","where":""},{"role":"math","tags":"math","where":""},{"role":"deletion","tags":"del,s","where":""},{"role":"insertion","tags":"ins","where":""},{"role":"subscript","tags":"sub","where":""},{"role":"superscript","tags":"sup","where":""}];

/** The rest of ARIA's roles. */
export const OTHER_ROLES = ["alert","alertdialog","application","comment","document","feed","generic","grid","log","marquee","menu","menubar","menuitem","menuitemcheckbox","menuitemradio","none","note","radiogroup","scrollbar","suggestion","switch","tab","tablist","tabpanel","timer","toolbar","tooltip","tree","treegrid","treeitem"];

/** A name with words that CSS has drawn is looked for only among so many elements. */
export const MOST_DRAWN_NAMES = 300;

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

/** The attributes that a transcript has. */
export const OUTLINE_ATTRIBUTES = ["role","class","href","name","title","alt","placeholder","tabindex","onclick","draggable","open","inert","required","readonly","multiple","size","min","max","colspan","rowspan","accept","controls","data-testid","data-icon","data-tooltip","data-id","data-key","data-row-id","data-row-key","datetime","aria-label","aria-placeholder","aria-hidden","aria-modal","aria-live","aria-level","aria-checked","aria-pressed","aria-selected","aria-expanded","aria-haspopup","aria-current","aria-disabled","aria-required","aria-readonly","aria-invalid","aria-busy","aria-sort","aria-valuenow","aria-valuetext","aria-valuemin","aria-valuemax","aria-rowcount","aria-setsize","data-method","data-turbo-method","up-method","data-ajax-method","data-request","data-post","data-confirm","data-turbo-confirm","up-confirm","hx-confirm","wire:click","phx-click","hx-post","hx-put","hx-patch","hx-delete","data-hx-post","data-hx-put","data-hx-patch","data-hx-delete"];

/** A transcript ends after so many elements. */
export const OUTLINE_MOST_ELEMENTS = 100000;

/** It also ends at this length. */
export const OUTLINE_MOST_CHARACTERS = 6000000;

/** What lies deeper is left out of it. */
export const OUTLINE_MOST_DEPTH = 300;

/** The keys that activate a control. */
export const PRESS_KEYS = ["Enter"," ","Spacebar"];

/** Inputs side by side that take at most this many characters each are the boxes of one field. */
export const LONGEST_SEGMENT = 4;

/** A person's file of more bytes than this is recorded with no digest. */
export const LARGEST_DIGESTED = 104857600;

/** A pointer that has moved further than this was dragged. */
export const PRESS_SLOP_PX = 10;

/** A tap's click can come this long after its release. What happens to a control later is not the press's doing. */
export const LATEST_CLICK_MS = 350;

/** The fields that can be typed in key by key. In others, such as a date, half a value is no value. */
export const KEYED_TYPES = ["text","search","tel","url","email","password","textarea"];

/** The editors that draw only part of their text, each with its lines. */
export const CODE_EDITORS = {".CodeMirror":".CodeMirror-code .CodeMirror-line",".ace_editor":".ace_line",".cm-content":".cm-line",".monaco-editor":".view-lines \u003e .view-line"};

/** How much of the text beside a field is searched for its chips. */
export const MOST_AROUND = 2000;

/** The pause after a key when a field is filled a second time, and the longest wait for a frame. */
export const SLOW_KEY_MS = 50;

/** What is said of a field that refuses its text, where the browser has no message or might quote a secret. */
export const UNFIT_VALUE = "The field cannot take this value.";

/** How large the files of one fire may be, in all. */
export const UPLOAD_MOST_BYTES = 10485760;

/** The driver waits for these to finish fading in or out. */
export const POPUP_ROLES = ["menu","listbox","dialog","alertdialog"];

/** An animation with longer to go is no popup's coming or going. */
export const LONGEST_POPUP_ANIMATION_MS = 500;

/** An app takes a popup away a frame or two after its animation. */
export const AFTER_POPUP_ANIMATION_MS = 40;

/** How many marks a page keeps. */
export const MOST_MARKS = 16;

/** For this long after a mark, a change is looked at and announced promptly. */
export const MARK_RECENT_MS = 60000;

/** The events of one gesture share a mark for this long. */
export const LONGEST_GESTURE_MS = 2000;

/** A change to one of these attributes is a change of the page. */
export const CONTROL_STATES = ["disabled","readonly","open","aria-disabled","aria-expanded","aria-pressed","aria-selected","aria-checked","aria-current","aria-sort"];

/** A pattern for text that changes only because time passes. */
export const CLOCK_TEXT = "\\b\\d{1,2}:\\d\\d:\\d\\d(\\.\\d+)?( ?[ap]m\\b)?|\\b(\\d+|an?|a few) ?(s|m|h|(sec|second|min|minute|hour)s?) (ago|left|remaining)\\b|\\bjust now\\b";

/** What comes, goes or changes without being the result of anything. */
export const PASSING_ELEMENTS = "[role=tooltip],[role=timer],[role=marquee],#__next-route-announcer__,#gatsby-announcer,#svelte-announcer,[id*=route-announcer]";

/** The classes of such things, where they float over the page. */
export const PASSING_CLASSES = ["tooltip"];

/** A change this long after any gesture may be the page's own doing. */
export const AMBIENT_AFTER_MS = 250;

/** An element that changes so often in a row with no gesture, and has not stopped, is left out of changes. */
export const AMBIENT_REPEATS = 3;

/** How many such elements are followed. */
export const MOST_AMBIENT = 500;

/** An element with one of these words in a class is a message. */
export const MESSAGE_CLASSES = ["alert","toast","snackbar","flash","notice","notification","notify","error","errors","errorlist","errornote","messagelist","success","warning","invalid-feedback","text-danger"];

/** A class with one of these words says nothing of what an element is. */
export const NOT_MESSAGE_CLASSES = ["btn","button","badge","chip","icon","label","link","bg","border","has","no","boundary","page","header","title","close","count","lazy"];

/** The attributes that may say what sort a message is. */
export const MESSAGE_ATTRIBUTES = ["class","data-type","data-state","data-status","data-severity","data-variant","data-level"];

/** How many messages, and how many invalid fields, are reported. */
export const MOST_MESSAGES = 10;

/** A message is cut to this length. */
export const LONGEST_MESSAGE = 300;

/** An element with one of these words in a class is a sign of work in progress. */
export const BUSY_CLASSES = ["spinner","loader","loading"];

/** A control whose name starts with one of these undoes something. */
export const UNDO_NAMES = ["undo","rückgängig","deshacer","desfazer","ongedaan maken"];

/** A button with one of these in its name submits a form or a dialog that has no submit button. */
export const SUBMIT_NAMES = ["save","submit","send","create","update","apply","confirm","ok"];

/** Patterns for what a form for signing in calls itself. */
export const SIGN_IN_NAMES = ["sign[ _-]?in","log[ _-]?in","log[ _-]?on","anmelden","connexion","se connecter","iniciar sesión","entrar","accedi"];

/** Patterns for how the caption of a control for signing out begins. */
export const SIGN_OUT_NAMES = ["sign[ _-]?out","log[ _-]?out","log[ _-]?off","abmelden","déconnexion","se déconnecter","cerrar sesión"];

/** Patterns for the buttons of other forms that ask for a password. */
export const NOT_SIGN_IN_NAMES = ["sign ?up","register","create","join","change","update","save","reset","delete","add"];

/** A form with more text fields than this is not for signing in. */
export const SIGN_IN_MOST_FIELDS = 3;

/** When the page is summed up, after a gesture or an answer. */
export const TEACH_LOOKS_AFTER_MS = [60,400,1200];

/** How much of a text, a name or an entry a lesson has. */
export const TEACH_LONGEST_TEXT = 200;

/** How many ancestors of an element are tried as its row, or to narrow its selector. */
export const TEACH_MOST_HOLDERS = 12;

/** The attributes that a proposed selector may rest on. */
export const TEACH_NAMING_ATTRIBUTES = ["data-testid","data-test","data-cy","name","role","type"];

/** The attributes that may hold a row's key, best first. */
export const TEACH_KEY_ATTRIBUTES = ["data-id","data-key","data-row-id","data-row-key"];

/** How many of an element's classes are tried as selectors. */
export const TEACH_MOST_CLASSES = 8;

/** How many of a row's texts are tried as its key. */
export const TEACH_MOST_TEXTS = 8;

/** A field with one of these as whole words in its label, name or id is secret. */
export const SECRET_WORDS = ["pass","pw","pwd","pin","otp","totp","key","cvc","cvv","csc","ssn","passphrase","passcode","api key","access key","private key","card number","card no","cc number","cc num","credit card","security code","verification code","recovery code","backup code","auth code","authentication code","access code","one time code","social security","seed phrase","recovery phrase"];

/** So is one with a word that ends in one of these. */
export const SECRET_ENDINGS = ["password","passwd","token","secret"];

/** Such a word does not count after one of these. */
export const HARMLESS_BEFORE = ["sort","search","project","issue","public","boarding","day","map"];

/** Nor does it count before one of these. */
export const HARMLESS_AFTER = ["name","hint","id","type","label","description","expiry","holder","word","words","result","results","points"];

/** For each length of a card number, how one can begin. */
export const CARD_PREFIXES = [null,null,null,null,null,null,null,null,null,null,null,null,null,null,["30","36","38"],["34","37"],["22","23","24","25","26","27","35","4","5","6"],null,null,["4","62"]];

/** What is stored without the core is searched for secrets of this length or more. */
export const DISTINCT_SECRET = 6;

/** A segment of a path that is stored without the core may be a token from this length. */
export const SHORTEST_TOKEN = 16;

/** The first row whose facts all hold says whether a person made a gesture. */
export const CREDIT_RULES = [{"facts":["byDriver"],"byPerson":false},{"facts":["byCommand"],"byPerson":false},{"facts":["afterTyping"],"byPerson":true},{"facts":["byBrowser","afterScriptedClick"],"byPerson":false},{"facts":["byBrowser","afterScriptedEdit"],"byPerson":false},{"facts":["trusted"],"byPerson":true}];

/** What stands in for a value that is hidden, as by redactedFields. */
export const REDACTED = "[REDACTED]";

/** How deeply a value that crosses the bridge may nest. */
export const MAX_DEPTH = 256;

/** Who answers an ask in the inspector, unless the app says. */
export const INSPECTOR_ANSWERER = "the person at the inspector";

/** Who answers an approval card, unless the app says. */
export const CARD_ANSWERER = "the person at the page";

/** How long a tab waits for an outcome before it answers the relay, unless settleWithinMs says otherwise. */
export const RELAY_CALL_WAIT_MS = 25000;

/** How long a call waits for a tab that is loading. */
export const RELAY_LOADING_MS = 15000;

/** When such a tab is taken to have left the app. */
export const RELAY_FORGETS_LOADING_MS = 60000;

/** How long a tab is expected back that went without beginning a load. */
export const RELAY_AWAY_MS = 5000;

/** How long after a call's own wait the relay gives up. */
export const RELAY_GRACE_MS = 10000;

/** How long each end has to prove the token. */
export const RELAY_PAIRING_MS = 5000;

/** The longest that a page waits before it tries to connect again. */
export const RELAY_LONGEST_RETRY_MS = 4000;

/** The time between progress notifications. */
export const RELAY_PROGRESS_MS = 2000;

/** The largest call or answer. */
export const RELAY_MOST_BYTES = 4194304;

/** How deeply a client's message may nest. */
export const RELAY_MOST_DEPTH = 256;

/** How many values it may hold. */
export const RELAY_MOST_ITEMS = 100000;

/** What the model is told with each reason that the relay gives. */
export const RELAY_ADVICE = {"AMBIGUOUS_TAB":"Several tabs are connected, so this call was not sent. Give one from tabs as tab.","CALL_CUT_OFF":"The connection to the tab ended before it answered. An action may have run, so do not repeat it. Call whats_here, then did_it_work with its lastFire, and check that did names your action. With no lastFire, judge by what whats_here shows. If the tab is gone, ask the person.","CALL_TIMED_OUT":"The tab was sent the call and stopped responding. Ask the person to bring it to the front. An action may have run, so do not repeat it. Call whats_here, then did_it_work with its lastFire, and check that did names your action. With no lastFire, judge by what whats_here shows. If the tab is gone, ask the person.","TAB_CLOSED":"That tab was closed or has left the app, so this call was not sent. No other tab knows what came of its actions. To go on in another, give one from tabs as tab.","TAB_LOADING":"The tab is still loading a page, or has gone to one that is not paired, so this call was not sent. That says nothing of earlier actions. Call again, or ask the person.","TAB_NOT_RESPONDING":"The tab is frozen, busy or showing a dialog, so this call was not sent. Ask the person to bring the tab to the front, then call again.","UNKNOWN_TAB":"No connected tab has that id, so this call was not sent. Give one from tabs as tab.","WRONG_TAB":"The id is from another tab than the one that you named, so this call was not sent. Leave tab out."};

/** What it is told with an answer that a tab did not finish. */
export const RELAY_CUT_SHORT = "The tab went away or stopped responding, so this answer was cut short, and more may have happened since. Do not repeat the action or its steps. Ask did_it_work with the transitionId, and look with whats_here.";

/** The keys of the ids that get their tab's name. */
export const RELAY_ID_KEYS = ["transitionId","askId","lastFire","pendingTransitionId","priorTransitionId"];

/** The keys of the app's own values, in which no id is looked for. */
export const RELAY_DATA_KEYS = ["data","input","expects","shows","pageText","readings","state","evidence","willUse","seen","sent"];

/** The longest that a tab holds its description back while a load is under way. */
export const DESCRIBE_AWAITS_LOAD_MS = 2000;

/** The one reason that mcpServer carries as an error. */
export const MCP_ERROR_REASON = "UNKNOWN_TOOL";

/** The reasons that the relay carries as errors. A refusal is an ordinary answer. */
export const MALFORMED_REASONS = ["UNKNOWN_TOOL","ARGUMENT_TOO_LARGE","STEPS_INVALID","ACTION_REQUIRED","JOURNEY_REQUIRED","KEY_REQUIRED","REQUEST_REQUIRED","TRANSITION_ID_REQUIRED"];

/** The options of the port that start gives to the app's own agent. */
export const START_PORT_OPTIONS = {"compact":true,"journeyTools":"single","reportGap":true,"toolNames":"portable"};

/** How long a tool call in the extension waits for a page that is loading. */
export const CALL_AWAITS_PAGE_MS = 3000;

/** How long a question from the side panel waits for one. */
export const PANEL_AWAITS_PAGE_MS = 5000;

/** How many steps of a person's gestures are kept until the core has loaded. The oldest go first. */
export const MOST_EARLY_STEPS = 1000;

/** How much of the tab's storage those steps may take between pages. */
export const MOST_CARRIED_CHARACTERS = 200000;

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
