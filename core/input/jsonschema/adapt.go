package jsonschema

import (
	"regexp"
	"slices"
	"strings"
)

// The keys under these keywords are names that the author chose, and not keywords.
var namingKeywords = []string{
	"properties", "patternProperties", "dependencies", "dependentRequired", "dependentSchemas", "definitions", "$defs",
}

// adapt rewrites, in place, what the library would refuse or misread in a sound schema.
func adapt(schema any) {
	switch schema := schema.(type) {
	case []any:
		for _, item := range schema {
			adapt(item)
		}
	case map[string]any:
		adaptKeywords(schema)
		for keyword, content := range schema {
			if named, ok := content.(map[string]any); ok && slices.Contains(namingKeywords, keyword) {
				for _, inner := range named {
					adapt(inner)
				}
			} else if keyword != "const" && keyword != "enum" {
				adapt(content)
			}
		}
	}
}

func adaptKeywords(schema map[string]any) {
	if pattern, ok := schema["pattern"].(string); ok {
		schema["pattern"] = toRE2(pattern)
	}
	if byPattern, ok := schema["patternProperties"].(map[string]any); ok {
		adapted := map[string]any{}
		for pattern, inner := range byPattern {
			adapted[toRE2(pattern)] = inner
		}
		schema["patternProperties"] = adapted
	}
	// An enum built from an empty list allows nothing, but the library would allow everything.
	if allowed, ok := schema["enum"].([]any); ok && len(allowed) == 0 {
		delete(schema, "enum")
		schema["not"] = map[string]any{}
	}
}

var (
	// Every escape is matched, so that an escaped backslash before a "u" is stepped over.
	escapes   = regexp.MustCompile(`\\(?:u[[:xdigit:]]{4}|u\{[[:xdigit:]]+\}|.)`)
	surrogate = regexp.MustCompile(`(?i)^d[89a-f]..$`)
)

// toRE2 respells ECMAScript's \u escapes. Half of a surrogate pair would never match, so it is left to be refused.
func toRE2(pattern string) string {
	return escapes.ReplaceAllStringFunc(pattern, func(escape string) string {
		digits := strings.Trim(escape[2:], "{}")
		if escape[1] != 'u' || digits == "" || surrogate.MatchString(digits) {
			return escape
		}
		return `\x{` + digits + `}`
	})
}
