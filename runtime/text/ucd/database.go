package ucd

import _ "embed"

var (
	//go:embed tables/properties.bin
	properties table
	//go:embed tables/properties_3_2.bin
	oldProperties table
	//go:embed tables/normalization.bin
	normalization table
	//go:embed tables/normalization_3_2.bin
	oldNormalization table
)

// Database is one version of the properties that module unicodedata reports.
type Database struct {
	Version                   string
	properties, normalization *table
}

// Current is the version that str follows; Old is the one that IDNA is tied to.
var (
	Current = Database{"15.0.0", &properties, &normalization}
	Old     = Database{"3.2.0", &oldProperties, &oldNormalization}
)

// Property names a property of characters.
type Property int

// The properties.
const (
	Category Property = iota
	Bidirectional
	EastAsianWidth
	Combining
	Mirrored
	DecimalValue
	DigitValue
	NumericValue
)

// Property returns a property of r as text; a missing value is "".
func (db Database) Property(r rune, p Property) string { return db.properties.field(r, int(p)) }

// Decomposition returns r's decomposition as UnicodeData.txt writes it.
func (db Database) Decomposition(r rune) string { return db.normalization.field(r, asWritten) }
