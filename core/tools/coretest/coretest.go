// Package coretest lends the core's test helpers to the packages that are built on it.
package coretest

import (
	"footfall/core/tools/coretest/testapp"
	"footfall/core/tools/coretest/testvalue"
)

// App is a session on a manual host.
type App = testapp.App

// These are the helpers of the same names in testapp and testvalue.
var (
	Start       = testapp.Start
	Ada         = testapp.Ada
	Parse       = testvalue.Parse
	Want        = testvalue.Want
	WantMention = testvalue.WantMention
)
