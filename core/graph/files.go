package graph

import (
	"slices"

	"footfall/core/input/upload"
	"footfall/core/value"
)

// FileKeys lists the keys of a payload under which a binding is given files. "" stands for the payload itself.
// An upload's own files come first: they are the payload or its "value", and beside fields always that.
func (c *Control) FileKeys(payload value.Value) (keys []string) {
	if c.Actuation == "upload" {
		if !payload.IsObject() || c.Fields == nil && !payload.Get("value").Given() {
			return []string{""}
		}
		keys = append(keys, "value")
	}
	for _, field := range c.Fields {
		if upload.IsGiven(payload.Get(field.Key)) {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

// FilesAt returns what one of FileKeys stands for.
func FilesAt(payload value.Value, key string) value.Value {
	if key == "" {
		return payload
	}
	return payload.Get(key)
}

// WithoutFileContent returns a payload as it may be kept and shown: its files have a size and a digest, and no content.
func (c *Control) WithoutFileContent(payload value.Value) value.Value {
	keys := c.FileKeys(payload)
	switch {
	case keys == nil:
		return payload
	case keys[0] == "":
		return upload.Describe(payload)
	}
	fields := payload.Entries().Fields()
	for i, field := range fields {
		if slices.Contains(keys, field.Key) {
			fields[i].Value = upload.Describe(field.Value)
		}
	}
	return value.Object(fields...)
}
