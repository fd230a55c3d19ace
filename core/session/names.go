package session

// names gives the same string for the same name, which spares building it and sending it to the host again.
type names map[string]string

// An app can sync any address, so there is no end to the words.
const mostNames = 256

func (n *names) of(prefix, word string) string {
	name := (*n)[word]
	if name == "" {
		if *n == nil || len(*n) == mostNames {
			*n = names{}
		}
		name = prefix + word
		(*n)[word] = name
	}
	return name
}
