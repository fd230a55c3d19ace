package graph

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/host"
	"footfall/core/value"
)

// ValidationError is a fault in a definition. It names the offender and the field.
type ValidationError string

func (e ValidationError) Error() string { return string(e) }

// findings is what reading a definition has turned up. Only the first fault is kept, so readers can
// carry on past one and be written in the order of their checks.
type findings struct {
	err      error
	warnings []string
	// located has each message end with the path of its field. within is the path of the table entry being read.
	located bool
	within  string
}

// fields reads one authored object.
type fields struct {
	*findings
	// owner names the offender in messages, and prefix the path from it to this object.
	owner, prefix string
	authored      value.Value
	// path leads from the root to the owner, and ends with a dot unless it is empty.
	path string
}

// read starts on an object, which it refuses if it is anything else.
func (found *findings) read(owner string, authored value.Value) fields {
	f := fields{findings: found, owner: owner, authored: authored, path: found.within}
	if !authored.IsObject() {
		f.refuse("must be an object, not " + authored.TypeName())
	}
	return f
}

func (f fields) refuse(problem string) { f.refuseAt("", problem) }

func (f fields) fault(key, problem string) {
	f.refuseAt(key, "is faulty: "+text.Quote(f.prefix+key)+" "+problem)
}

func (f fields) refuseAt(key, problem string) {
	if f.err == nil {
		f.err = ValidationError(host.Prefix + f.owner + " " + problem + "." + f.locate(key))
	}
}

func (f fields) locate(key string) string {
	if path := strings.TrimSuffix(f.path+f.prefix+key, "."); f.located && path != "" {
		return " The field is " + path + "."
	}
	return ""
}

func (f fields) mistyped(key, wanted string, found value.Value) {
	f.fault(key, "must be "+wanted+", not "+found.TypeName())
}

func (f fields) get(key string) value.Value {
	v, err := f.authored.Lookup(key)
	if err != nil {
		f.fault(key, "cannot be read: "+err.Error())
	}
	return v
}

// child reads a nested object.
func (f fields) child(key string) fields {
	v := f.get(key)
	if !v.IsObject() {
		f.mistyped(key, "an object", v)
	}
	return fields{f.findings, f.owner, f.prefix + key + ".", v, f.path}
}

// IsName reports whether a page, container, action or journey may be called this.
func IsName(name string) bool { return !text.IsBlank(name) && !strings.ContainsAny(name, ".[]#/|") }

func (f fields) checkName(name string) {
	if !IsName(name) {
		f.refuse("has a bad name. A name cannot be blank or contain any of . [ ] # / |")
	}
}

// refuseRenamed refuses a key that is a likely name for another, since ignoring it would compile an empty graph.
func (f fields) refuseRenamed(key, instead string) {
	if f.authored.Owns(key) {
		f.fault(key, "is not a key here. Declare these under "+text.Quote(instead))
	}
}

func (f fields) warnOfUnknown(known []string) {
	owner := f.owner
	if f.prefix != "" {
		owner = text.Quote(strings.TrimSuffix(f.prefix, ".")) + " of " + owner
	}
	for _, key := range f.authored.Entries().Keys() {
		for _, warning := range text.UnknownKeys(owner, []string{key}, known) {
			f.warnings = append(f.warnings, warning+f.locate(key))
		}
	}
}

// sentence reads a string that must say something.
func (f fields) sentence(key string) string {
	v := f.get(key)
	if v.Given() && !v.IsString() {
		f.mistyped(key, "a string", v)
	} else if text.IsBlank(v.Str()) {
		f.fault(key, "is missing or blank. Say it in a few words")
	}
	return v.Str()
}

func (f fields) optionalText(key string) *string {
	v := f.get(key)
	if !v.Given() {
		return nil
	}
	if !v.IsString() {
		f.mistyped(key, "a string", v)
	}
	return new(v.Str())
}

// name reads a string for which any falsy value means none.
func (f fields) name(key string) string {
	if !f.get(key).Truthy() {
		return ""
	}
	return *f.optionalText(key)
}

// word reads one of a fixed set of strings, or "" if the key is undefined.
func (f fields) word(key string, allowed ...string) string {
	if !f.get(key).Given() {
		return ""
	}
	return f.requiredWord(key, allowed...)
}

func (f fields) requiredWord(key string, allowed ...string) string {
	v := f.get(key)
	if !v.IsString() || !slices.Contains(allowed, v.Str()) {
		f.fault(key, "must be one of "+text.List(allowed)+", not "+v.Literal())
	}
	return v.Str()
}

// flag reads a boolean, which is otherwise when undefined or null.
func (f fields) flag(key string, otherwise bool) bool {
	v := f.get(key)
	if v.IsNullish() {
		return otherwise
	}
	if v.Kind() != value.KindBool {
		f.mistyped(key, "true or false", v)
	}
	return v.IsTrue()
}

// names reads an array of strings, for which any falsy value means none.
func (f fields) names(key string) []string {
	v := f.get(key)
	if !v.Truthy() {
		return nil
	}
	if !v.IsArray() {
		f.mistyped(key, "an array of strings", v)
	}
	names := []string{}
	for _, item := range v.Entries().Items() {
		if !item.IsString() {
			f.fault(key, "must hold only strings, not "+item.TypeName())
		}
		names = append(names, item.Str())
	}
	return names
}

// filter reads a filter, for which any falsy value means none.
func (f fields) filter(key string) filter.Filter {
	if !f.get(key).Truthy() {
		return nil
	}
	return f.requiredFilter(key)
}

func (f fields) requiredFilter(key string) filter.Filter {
	parsed, err := filter.Parse(f.get(key))
	if err != nil {
		f.fault(key, err.Error())
	}
	return parsed
}

// data returns a private copy of a field that is served as written.
func (f fields) data(key string) value.Value {
	copied, err := f.get(key).Copy()
	if err != nil {
		f.fault(key, "must be plain data: "+err.Error())
	}
	return copied
}

// each visits the entries of a table of names, stopping at the first fault.
func (f fields) each(key string, visit func(name string, entry value.Value)) {
	if f.get(key).IsNullish() {
		return
	}
	table := f.child(key).authored.Entries()
	defer func(outer string) { f.within = outer }(f.within)
	for i, name := range table.Keys() {
		if f.err != nil {
			return
		}
		f.within = f.path + f.prefix + key + "." + name + "."
		visit(name, table.Items()[i])
	}
}
