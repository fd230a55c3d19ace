package jsonschema

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lib "github.com/santhosh-tekuri/jsonschema/v5"

	"footfall/core/input"
)

const mostBranchesShown = 3

// issuesOf lists what failed, sorted because the library walks maps. The library's messages quote the
// payload, so none is passed on. With branches, a union also says why its first alternatives failed.
func issuesOf(failure *lib.ValidationError, branches bool) (issues []string) {
	keyword, path := keywordOf(failure.KeywordLocation), keysOf(failure.InstanceLocation)
	fails := func(keys ...string) string { return input.Place(slices.Concat(path, keys)) + " fails " + keyword }
	switch {
	case failure.Message == "anyOf failed" || failure.Message == "oneOf failed":
		if branches {
			return []string{fails() + " (" + alternatives(failure.Causes) + ")"}
		}
		return []string{fails()}
	case len(failure.Causes) > 0 && keyword != "minContains":
		for _, cause := range failure.Causes {
			issues = append(issues, issuesOf(cause, branches)...)
		}
	default:
		for _, key := range keysNamedBy(keyword, failure.Message) {
			issues = append(issues, fails(key))
		}
		if issues == nil {
			return []string{fails()}
		}
	}
	slices.Sort(issues)
	return issues
}

func alternatives(branches []*lib.ValidationError) string {
	var reasons []string
	for _, branch := range branches {
		reasons = append(reasons, issuesOf(branch, false)[0])
	}
	return input.JoinFirst(reasons, mostBranchesShown, ", or ")
}

// keywordOf returns the last keyword on a path through a schema. Under "propertyNames" it is the key
// that fails and not its value, so that one is returned instead.
func keywordOf(location string) (keyword string) {
	steps := strings.Split(location, "/")
	for i := 0; i < len(steps) && keyword != "propertyNames"; i++ {
		if _, err := strconv.Atoi(steps[i]); err == nil {
			continue
		}
		keyword = steps[i]
		if slices.Contains(namingKeywords, keyword) {
			i++
		}
	}
	return keyword
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

func keysOf(pointer string) []string {
	keys := strings.Split(pointer, "/")[1:]
	for i, key := range keys {
		unescaped, _ := url.PathUnescape(key) // The library escaped it.
		keys[i] = pointerEscapes.Replace(unescaped)
	}
	return keys
}

var (
	quotedKey    = regexp.MustCompile(`'(?:\\.|[^'\\])*'`)
	quoteEscapes = strings.NewReplacer(`\\`, `\`, `\'`, `'`)
)

// keysNamedBy returns the keys that are missing or unexpected, which the library gives only in its
// message. These messages quote nothing but keys.
func keysNamedBy(keyword, message string) (keys []string) {
	switch keyword {
	case "required", "additionalProperties":
		keys = quotedKey.FindAllString(message, -1)
	case "dependentRequired", "dependencies":
		keys = quotedKey.FindAllString(message, 1)
	}
	for i, key := range keys {
		keys[i] = quoteEscapes.Replace(key[1 : len(key)-1])
	}
	return keys
}
