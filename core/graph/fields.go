package graph

import (
	"cmp"
	"strings"

	"footfall/core/base/text"
	"footfall/core/filter"
	"footfall/core/host"
	"footfall/core/input/decode"
	"footfall/core/value"
)

// ValidationError is a fault in a definition. It names the offender and the field.
type ValidationError string

func (e ValidationError) Error() string { return string(e) }

// findings is what reading a definition has turned up. Only the first fault is kept, so readers can
// carry on past one and be written in the order of their checks.
type findings struct {
	err error
	// unread is the first fatal fault that a table found, in case no reader comes to its key.
	unread   error
	warnings []string
	// faults lists the fields that depart from their tables, with paths from the root.
	faults []decode.Fault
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
	// fatal holds the faults in the owner's fields that refuse it. Each is raised when its key is read.
	fatal []decode.Fault
}

// read starts on an object, which it refuses if it is anything else. label names it in messages.
func (found *findings) read(label string, owner decode.Owner, shape *decode.Shape, authored value.Value) fields {
	f := fields{findings: found, owner: label, authored: authored, path: found.within}
	if !authored.IsObject() {
		f.refuse("must be an object, not " + authored.TypeName())
		return f
	}
	for _, fault := range shape.Check(authored) {
		if fault.Fatal {
			f.fatal = append(f.fatal, fault)
			if found.unread == nil {
				found.unread = f.errorFor(fault)
			}
		} else {
			found.warnings = append(found.warnings, "in "+label+", "+fault.Sentence()+f.locate(fault.Path))
		}
		fault.Owner, fault.Path = owner, f.path+fault.Path
		found.faults = append(found.faults, fault)
	}
	return f
}

func (f fields) errorFor(fault decode.Fault) error {
	return ValidationError(host.Prefix + f.owner + " is faulty: " + fault.Sentence() + f.locate(fault.Path))
}

// result returns the first fault that refuses what was read.
func (found *findings) result() error { return cmp.Or(found.err, found.unread) }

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

// get also raises the key's fatal fault, so that faults are met in the order of reading.
func (f fields) get(key string) value.Value {
	f.raise(key)
	return f.authored.Get(key)
}

func (f fields) raise(key string) {
	for _, fault := range f.fatal {
		if f.err == nil && fault.Key() == key {
			f.err = f.errorFor(fault)
		}
	}
}

// refuseFaults raises the first fatal fault now, whichever key has it.
func (f fields) refuseFaults() {
	if len(f.fatal) > 0 {
		f.raise(f.fatal[0].Key())
	}
}

// child reads a nested object.
func (f fields) child(key string) fields {
	return fields{findings: f.findings, owner: f.owner, prefix: f.prefix + key + ".", authored: f.get(key), path: f.path}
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

// sentence reads a string that must say something.
func (f fields) sentence(key string) string {
	said := f.text(key)
	if text.IsBlank(said) {
		f.fault(key, "is missing or blank. Say it in a few words")
	}
	return said
}

func (f fields) text(key string) string { return f.get(key).Str() }

func (f fields) optionalText(key string) *string {
	if !f.get(key).Given() {
		return nil
	}
	return new(f.text(key))
}

func (f fields) flag(key string) bool { return f.get(key).IsTrue() }

// names reads an array of strings. It is nil only if there is no array.
func (f fields) names(key string) []string {
	if !f.get(key).IsArray() {
		return nil
	}
	return append([]string{}, f.get(key).Texts()...)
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

// NameOf returns the last name in an action's id or a node's path.
func NameOf(id string) string { return id[strings.LastIndexByte(id, '.')+1:] }
