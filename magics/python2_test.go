package magics_test

import (
	"strings"
	"testing"

	"obtype/runtime/py2"
)

const python2Script = `#:
class Top: who = 1
class Left(Top): pass
class Right(Top): who = 2
class Both(Left, Right): pass
class Backwards(Top, Right): pass
class Meta(type):
    def __init__(cls, *args): pass
class Fox: __metaclass__ = Meta
%mro Both
#= Both → Left → Top → Right
#= Both → Left → Right → Top → object
#:
%mro Both() who
#= Top.who wins
#:
%mro Backwards
#= C3 would find no order
#:
%metaclass Fox
#= __metaclass__ in the body Meta ✓ is called
#! no effect
#:
%metaclass Top
#= the default classobj ✓ is called
#:
%%build
class Cub(Top, Fox): x = 1
#= the class of the first base classobj ✓ is called
#= Hand over to Meta
#= Meta.__init__
#:
%%build
class Bad(object, Fox): pass
#= Why the class Bad was not built
#:
%layout Both()
#= 16 in_class 8 → Both
#:
%layout 5L
#= a struct of 28 bytes
#:
%dis Top
#= does not apply to Python 2.7
`

func TestViewsFollowPython2(t *testing.T) {
	s := newSessionOf(t, py2.Dialect())
	for _, cell := range parseScript(python2Script) {
		cell.check(t, s.run(strings.TrimSpace(cell.code)))
	}
}
