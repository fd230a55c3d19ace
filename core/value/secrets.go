package value

// Secrets says which parts of a payload go into a secret field. The zero Secrets hides nothing.
type Secrets struct {
	// Whole hides a payload that is itself what is typed.
	Whole bool
	Keys  []string
}

// Any reports whether anything is secret.
func (s Secrets) Any() bool { return s.Whole || s.Keys != nil }

// Hide returns the payload with the marker in place of each secret.
func (s Secrets) Hide(payload Value) Value {
	if s.Whole && payload.Given() {
		return String(Redacted)
	}
	for _, key := range s.Keys {
		payload, _ = Mask{{key}}.Apply(payload)
	}
	return payload
}
