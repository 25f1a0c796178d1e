module obtype

go 1.26
