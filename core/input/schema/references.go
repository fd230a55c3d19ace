package schema

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/value"
)

// A relative "$id" can give a part a new name each time that it is referred to, so references compile only this many.
const mostNodes = 20_000

// place is where a subschema stands: at a JSON pointer into the resource that base names, and at a path from the root.
type place struct{ base, pointer, path string }

func (p place) into(key string) place {
	escaped := strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
	return place{p.base, p.pointer + "/" + escaped, strings.TrimPrefix(p.path+"."+key, ".")}
}

type reference struct {
	from   *node
	target string
	at     place
}

// references is what "$ref" can lead to. Nothing outside the schema is ever read.
type references struct {
	// known is by address with fragment, and resources by address alone.
	known     map[string]*node
	resources map[string]value.Value
	pending   []reference
}

// register makes a node known by all its names, and returns the place that its own keywords start from.
func (r *references) register(n *node, authored value.Value, at place) place {
	r.known[at.base+"#"+at.pointer] = n
	id, anchor, _ := strings.Cut(authored.Get("$id").Str(), "#")
	if id != "" {
		at.base, at.pointer = resolve(at.base, id), ""
		r.known[at.base+"#"], r.resources[at.base] = n, authored
	}
	for _, name := range []string{anchor, authored.Get("$anchor").Str(), authored.Get("$dynamicAnchor").Str()} {
		if name != "" {
			r.known[at.base+"#"+name] = n
		}
	}
	return at
}

func resolve(base, address string) string {
	switch {
	case address == "":
		return base
	case strings.Contains(address, ":"):
		return address
	case address[0] == '/':
		parts := strings.SplitN(base, "/", 4)
		return strings.Join(parts[:min(len(parts), 3)], "/") + address
	}
	return base[:strings.LastIndexByte(base, '/')+1] + strings.TrimPrefix(address, "./")
}

// link follows every reference. Following one may compile a part that has more.
func (c *compiler) link() {
	for len(c.pending) > 0 && c.fault == nil {
		ref := c.pending[0]
		c.pending = c.pending[1:]
		ref.from.one["$ref"] = c.follow(ref)
	}
	cleared := map[*node]bool{}
	for _, n := range c.nodes {
		c.refuseLoop(n, cleared)
	}
}

func (c *compiler) follow(ref reference) *node {
	address, fragment, _ := strings.Cut(ref.target, "#")
	base, fragment := resolve(ref.at.base, address), unescape(fragment)
	if n := c.known[base+"#"+fragment]; n != nil {
		return n
	}
	target, steps := c.resources[base], strings.Split(fragment, "/")
	for _, step := range steps[1:] {
		target = child(target, strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~"))
	}
	if steps[0] != "" || !target.Given() {
		c.refuse(ref.at.path, `leads to nothing in this schema. Copy its target into "$defs"`)
		return nil
	}
	if len(c.nodes) > mostNodes {
		c.refuse(ref.at.path, "leads to too many schemas")
		return nil
	}
	return c.compile(target, place{base, fragment, strings.Join(steps[1:], ".")})
}

func child(container value.Value, step string) value.Value {
	if i, err := strconv.Atoi(step); err == nil && container.IsArray() && i >= 0 && i < len(container.Items()) {
		return container.Items()[i]
	}
	return container.Get(step)
}

func unescape(fragment string) string {
	pieces := strings.Split(fragment, "%")
	out := []byte(pieces[0])
	for _, piece := range pieces[1:] {
		if code, err := strconv.ParseUint(piece[:min(2, len(piece))], 16, 8); err == nil && len(piece) >= 2 {
			out = append(append(out, byte(code)), piece[2:]...)
		} else {
			out = append(append(out, '%'), piece...)
		}
	}
	return string(out)
}

// refuseLoop finds a schema that applies itself to the very same value. cleared holds false for those being visited.
func (c *compiler) refuseLoop(n *node, cleared map[*node]bool) {
	if n == nil || c.fault != nil {
		return
	}
	if done, met := cleared[n]; met {
		if !done {
			c.refuse(strings.TrimPrefix(n.path+".$ref", "."), "leads back to itself without going into the value")
		}
		return
	}
	cleared[n] = false
	next := slices.Concat(n.lists["allOf"], n.lists["anyOf"], n.lists["oneOf"], []*node{n.one["$ref"], n.one["not"], n.one["if"], n.one["then"], n.one["else"]})
	for _, dependent := range n.tables["dependentSchemas"] {
		next = append(next, dependent.schema)
	}
	for _, inner := range next {
		c.refuseLoop(inner, cleared)
	}
	cleared[n] = true
}
