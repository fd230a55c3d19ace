package protocol

import (
	"cmp"

	"footfall/core/base/text"
	"footfall/core/value"
)

// Snapshot is the answer to some queries.
type Snapshot struct {
	Address Address
	// Title is the document's. It comes only with the answer to no queries.
	Title    string
	Document Document
	// Departure numbers the load of another document that has begun, or is 0.
	Departure int
	// Results has one for each query.
	Results []Result
}

// Address is the document's, taken apart and decoded.
type Address struct {
	// Href is all of it but the origin, as written, and Pathname the path alone. Both are masked.
	Href, Pathname string
	Origin         string
	// Masked is a keyed digest of what was taken out of Href, or "".
	Masked   string
	unmasked string
	// Path and Fragment are not masked. They are for matching, and only a route's parameter may be told.
	Path Location
	// Fragment is nil unless the fragment is empty or starts with a slash.
	Fragment *Location
	// ByPerson says that a person came to it with Back or Forward.
	ByPerson bool
}

// Unmasked returns the true Href. It is for comparing, and must be neither kept nor told.
func (a Address) Unmasked() string { return cmp.Or(a.unmasked, a.Href) }

// Location is a path with its query.
type Location struct {
	Segments []string
	// Query has the values of each name.
	Query map[string][]string
}

// Result is the answer to one query.
type Result struct {
	Count int
	Found []Found
	// Faulty says that a selector did not parse.
	Faulty bool
	// Mark is the tick at which the page made a mark. SignedIn says that it then had a control for signing out.
	Mark     int
	SignedIn bool
	Scene    Scene
	Scroller Scroller
	// Transcript is all that is rendered, for sensor/outline. It is not masked, since a secret may span its parts.
	Transcript string
	// Addresses answers Visit and Links. OpensTab and Downloads say what a click on the link of a Visit would do.
	Addresses           []Address
	OpensTab, Downloads bool
}

// Found is one element. Fields that were not wanted are zero, and nothing in a secret field is ever read.
type Found struct {
	Ref int
	// Row is the key of the scope's row that it is in, or nil.
	Row                                *string
	Rendered, Enabled, Checked, Secret bool
	// Text has its white space reduced. That of a field is what it shows.
	Text string
	// Value is a field's own, and Entry what a person has entered: text, a checked state, or the names of options.
	Value, Entry value.Value
	Element      Element
	// Touched is the tick at which it or its text was last inserted, rewritten or revealed since any mark, or 0.
	Touched int
	// Live says that it is a message, or inside one.
	Live bool
	// Draft is nil unless it holds a person's unsent text.
	Draft *Draft
	// Use is nil unless a person could see it, perhaps by hovering.
	Use  *Use
	Form []FormValue
	// Field comes with a query's AsField.
	Field Field
	// Region comes with Form.
	Region *Region
	// Masked is a keyed digest of the secrets that were taken out of it, or "".
	Masked   string
	unmasked *Found
}

// Unmasked returns the element with its true texts. It is for comparing, and must be neither kept nor told.
func (f Found) Unmasked() Found {
	if f.unmasked != nil {
		return *f.unmasked
	}
	return f
}

// Masked stands for all that was taken out of a snapshot's address and elements.
func (s Snapshot) Masked() string {
	digests := s.Address.Masked
	for _, result := range s.Results {
		for _, found := range result.Found {
			digests += found.Masked
		}
	}
	return digests
}

// Use is what the driver needs to know before it touches an element.
type Use struct {
	// Blocked says that it is inert or covered.
	Blocked, ReadOnly, Expanded bool
	// Cover names what covers it. OutOfView says that it has to be scrolled to.
	Cover     string
	OutOfView bool
	// ShowsItems says that it looks like an open list, and Clickable that it looks as if a click did something.
	// Floats says that it lies over the page, apart from the control that it is Near.
	ShowsItems, Clickable, Floats bool
	// Controls is the Ref of the element that it says it controls, or 0.
	Controls int
	Options  []Option
	// Paths is its own, and that of any control which a click on it would also press.
	Paths []Path
	// Submitter is the button that Enter in it would press. Peers are the fields in which Enter would submit as it does.
	Submitter Path
	Peers     []Path
	// Senders comes with a wary Plan: the buttons that send its form, or for a button those that send just what it does.
	Senders []Path
	// Sends says that it is such a button.
	Sends bool
}

// Option is one of a native select's.
type Option struct {
	Name, Value string
	Disabled    bool
}

// ReadSnapshot reads the answer to count queries as an adapter sends it. Whatever is missing counts as nothing found.
func ReadSnapshot(v value.Value, count int) Snapshot {
	s := Snapshot{
		Address: readAddress(v.Get("address")), Document: readDocument(v.Get("document")), Title: v.Get("title").Str(),
		Departure: v.IntAt("departure"), Results: make([]Result, count),
	}
	for i, result := range v.Get("results").Items()[:min(count, len(v.Get("results").Items()))] {
		s.Results[i] = Result{Count: result.IntAt("count"), Faulty: result.Get("faulty").IsTrue(), Found: value.ReadEach(result.Get("found"), readFound)}
		s.Results[i].Addresses = value.ReadEach(result.Get("address"), readAddress)
		s.Results[i].OpensTab, s.Results[i].Downloads = result.Get("opensTab").IsTrue(), result.Get("downloads").IsTrue()
		s.Results[i].SignedIn, s.Results[i].Transcript = result.Get("signedIn").IsTrue(), result.Get("transcript").Str()
		s.Results[i].Mark, s.Results[i].Scroller = result.IntAt("mark"), readScroller(result.Get("scroller"))
		if scene := result.Get("scene"); scene.Given() {
			s.Results[i].Scene = readScene(scene)
		}
	}
	return s
}

func readAddress(v value.Value) Address {
	a := Address{
		Href: v.Get("href").Str(), Pathname: v.Get("pathname").Str(), Origin: v.Get("origin").Str(), Path: readLocation(v.Get("path")),
		Masked: v.Get("masked").Str(), unmasked: v.Get("unmasked").Str(), ByPerson: v.Get("byPerson").IsTrue(),
	}
	if fragment := v.Get("fragment"); fragment.IsObject() {
		a.Fragment = new(readLocation(fragment))
	}
	return a
}

func readLocation(v value.Value) Location {
	l := Location{Segments: v.Get("segments").Texts(), Query: map[string][]string{}}
	for _, pair := range v.Get("query").Items() {
		if texts := pair.Texts(); len(texts) == 2 {
			l.Query[texts[0]] = append(l.Query[texts[0]], texts[1])
		}
	}
	return l
}

func readFound(v value.Value) Found {
	f := Found{
		Ref: v.IntAt("ref"), Row: v.Get("row").GivenText(), Text: v.Get("text").Str(), Value: v.Get("value"), Entry: v.Get("entry"),
		Rendered: v.Get("rendered").IsTrue(), Enabled: v.Get("enabled").IsTrue(), Checked: v.Get("checked").IsTrue(), Secret: v.Get("secret").IsTrue(),
		Touched: v.IntAt("touched"), Live: v.Get("live").IsTrue(), Draft: readDraft(v.Get("draft")),
		Form: value.ReadEach(v.Get("form"), readFormValue), Region: readRegion(v.Get("region")),
	}
	if unmasked := v.Get("unmasked"); unmasked.Given() {
		f.Masked, f.unmasked = v.Get("masked").Str(), new(readFound(unmasked))
	}
	if field := v.Get("field"); field.Given() {
		f.Field = readField(field)
	}
	if element := v.Get("element"); element.Given() {
		f.Element = ReadElement(element)
	}
	if use := v.Get("use"); use.Given() {
		f.Use = &Use{
			Blocked: use.Get("blocked").IsTrue(), ReadOnly: use.Get("readOnly").IsTrue(), Expanded: use.Get("expanded").IsTrue(),
			Cover: use.Get("cover").Str(), OutOfView: use.Get("outOfView").IsTrue(),
			ShowsItems: use.Get("showsItems").IsTrue(), Clickable: use.Get("clickable").IsTrue(), Floats: use.Get("floats").IsTrue(),
			Controls: use.IntAt("controls"), Paths: value.ReadEach(use.Get("paths"), ReadPath), Submitter: ReadPath(use.Get("submitter")), Peers: value.ReadEach(use.Get("peers"), ReadPath),
			Senders: value.ReadEach(use.Get("senders"), ReadPath), Sends: use.Get("sends").IsTrue(),
			Options: value.ReadEach(use.Get("options"), func(v value.Value) Option {
				return Option{text.Compose(v.Get("name").Str()), v.Get("value").Str(), v.Get("disabled").IsTrue()}
			}),
		}
	}
	return f
}

func readPairs(list value.Value) (pairs map[string]string) {
	for _, pair := range list.Items() {
		if texts := pair.Texts(); len(texts) == 2 {
			if pairs == nil {
				pairs = map[string]string{}
			}
			pairs[texts[0]] = texts[1]
		}
	}
	return pairs
}
