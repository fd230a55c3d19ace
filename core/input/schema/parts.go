package schema

import (
	"slices"
	"strconv"

	"footfall/core/value"
)

// checkParts applies the keywords about an array's items or an object's properties.
func (r *run) checkParts(n *node, v value.Value, own marks) bool {
	switch v.Kind() {
	case value.KindArray:
		return r.checkItems(n, v, own) && r.checkContains(n, v, own)
	case value.KindObject:
		complete := r.checkDemands(n, v)
		return (complete || r.wantsMore()) && r.checkProperties(n, v, own) && complete && r.checkDependents(n, v, own)
	default:
		return true
	}
}

// eachPart runs holds for each item or property, with the path set to it.
func (r *run) eachPart(v value.Value, holds func(i int, part value.Value) bool) bool {
	all := r.spend(len(v.Items()) / 4)
	for i, part := range v.Items() {
		if !all && !r.wantsMore() {
			break
		}
		if v.IsArray() {
			r.path = append(r.path, strconv.Itoa(i))
		} else {
			r.path = append(r.path, v.Keys()[i])
		}
		all = holds(i, part) && all
		r.path = r.path[:len(r.path)-1]
	}
	return all
}

func (r *run) checkItems(n *node, v value.Value, own marks) bool {
	prefix, rest := n.lists["prefixItems"], n.one["items"]
	return prefix == nil && rest == nil || r.eachPart(v, func(i int, item value.Value) bool {
		schema := rest
		if i < len(prefix) {
			schema = prefix[i]
		}
		if schema != nil {
			own.set(i)
		}
		return r.check(schema, item, nil)
	})
}

func (r *run) checkContains(n *node, v value.Value, own marks) bool {
	wanted, count := n.one["contains"], 0
	if wanted == nil {
		return true
	}
	r.eachPart(v, func(i int, item value.Value) bool {
		if r.try(wanted, item, nil) {
			own.set(i)
			count++
		}
		return r.undecided == nil
	})
	_, hasLeast := n.numbers["minContains"]
	return r.require(hasLeast || count > 0, "contains") && r.within(n, "minContains", "maxContains", float64(count))
}

func (r *run) has(object value.Value, key string) bool {
	return r.spend(len(object.Keys())/bytesPerStep) && slices.Contains(object.Keys(), key)
}

func (r *run) checkDemands(n *node, v value.Value) bool {
	all := true
	for _, d := range n.demands {
		if d.ifGiven != nil && !r.has(v, *d.ifGiven) {
			continue
		}
		for _, key := range d.keys {
			r.path = append(r.path, key)
			all = r.require(r.has(v, key), d.keyword) && all
			r.path = r.path[:len(r.path)-1]
		}
	}
	return all
}

func (r *run) checkProperties(n *node, v value.Value, own marks) bool {
	names, others := n.one["propertyNames"], n.one["additionalProperties"]
	return r.eachPart(v, func(i int, property value.Value) bool {
		key := v.Keys()[i]
		if !r.require(r.try(names, value.String(key), nil), "propertyNames") {
			return false
		}
		var schemas []*node
		if declared := n.properties[key]; declared != nil {
			schemas = append(schemas, declared)
		}
		for _, patterned := range n.tables["patternProperties"] {
			if r.matches(patterned.key, key, false) {
				schemas = append(schemas, patterned.schema)
			}
		}
		if schemas == nil && others != nil {
			schemas = append(schemas, others)
		}
		for _, schema := range schemas {
			own.set(i)
			if !r.check(schema, property, nil) {
				return false
			}
		}
		return r.undecided == nil
	})
}

func (r *run) checkDependents(n *node, v value.Value, own marks) bool {
	for _, dependent := range n.tables["dependentSchemas"] {
		if r.has(v, dependent.key) && !r.check(dependent.schema, v, own) {
			return false
		}
	}
	return true
}

// checkRest applies the schema for the parts that no other has evaluated.
func (r *run) checkRest(n *node, v value.Value, own marks) bool {
	rest := n.one["unevaluatedProperties"]
	if v.IsArray() {
		rest = n.one["unevaluatedItems"]
	}
	return rest == nil || r.eachPart(v, func(i int, part value.Value) bool {
		evaluated := own[i]
		own.set(i)
		return evaluated || r.check(rest, part, nil)
	})
}
