// Package wire is the Go half of the codec between the core and JavaScript.
//
// A message is a run of 16-bit words, so strings cross as the UTF-16 that JavaScript has. Each value
// starts with a tag. Counts take two words and floats four, low word first. A container lists its
// items, with a key before each in an object, and then End.
package wire

// Tag starts a value.
type Tag = uint16

// The tags. TagNames lists them in order, and JavaScript checks that list against its own at start-up.
const (
	End Tag = iota
	Undefined
	Null
	False
	True
	// Float is followed by a float, and Date by one of epoch milliseconds.
	Float
	Date
	// String is followed by a count and that many code units. BigInt and Unreadable are followed by a string value.
	String
	BigInt
	Unreadable
	Array
	Object
	Map
	Set
	// Again is followed by the number of a container met earlier in the message.
	Again
	// Lent is an object that JavaScript lends for one call. Towards Go it is followed by its class, and
	// numbered like a container. Towards JavaScript it is followed by that number.
	Lent
	// Private says that the next value is a clone which the app must never be given.
	Private
	// Options is an argument's object, listed like any other. Go may keep its values, but not the object.
	Options
	// Utf8 is a long string that JavaScript has encoded natively. It is followed by a count and that many bytes, two to a word.
	Utf8

	// The remaining tags go only towards JavaScript.

	// Held is followed by the slot of an object that Go has retained.
	Held
	// Define is followed by a slot in the string cache and a string to put there.
	Define
	// Shared is followed by the number by which Again may refer to the next container.
	Shared
	// Frozen says that the next value is deeply frozen.
	Frozen
	// Closure is followed by the id of a Go function.
	Closure
	// Promise is followed by an id that a later message resolves.
	Promise
	// Resolved is followed by the value of a promise.
	Resolved
	// Live is followed by a record's number, and an object of fields to set on its one live object.
	Live
	// Copy is a deep copy of the object of the latest Live, but for its payload. More keys and values follow, up to End.
	Copy
	// Row is an object. It is followed by a string of names, a value for each, and then more keys and values up to End.
	Row
	// Numbered is the string "name#n". It is followed by the name and the number.
	Numbered
	// Remember is followed by a slot in the scope, and an edge to keep there.
	Remember
	// Recall is followed by a slot, and an offer. It is a deep copy of the edge there, with that offer.
	Recall
	// Reoffer is Recall with a count in place of the offer, which is like the last one that was recalled but for its number and action.
	Reoffer
)

// TagNames names the tags in order.
var TagNames = []string{
	"End", "Undefined", "Null", "False", "True", "Float", "Date", "String", "BigInt", "Unreadable", "Array", "Object", "Map", "Set",
	"Again", "Lent", "Private", "Options", "Utf8", "Held", "Define", "Shared", "Frozen", "Closure", "Promise", "Resolved", "Live", "Copy", "Row", "Numbered",
	"Remember", "Recall", "Reoffer",
}

// A word with one of these bits is a whole value: a slot in the string cache, or a small whole number.
const (
	cachedBit = 0x8000
	smallBit  = 0x4000
)

// MaxDepth is how deep containers may nest inside an argument. It keeps both sides' recursion shallow.
const MaxDepth = 256
