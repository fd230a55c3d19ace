package jsonschema

import "regexp"

// Match is the Match of a Go program's input.Checker. Its patterns are RE2's, so one with a lookaround or a
// backreference cannot be checked.
func Match(pattern, subject string) (bool, error) { return regexp.MatchString(pattern, subject) }
