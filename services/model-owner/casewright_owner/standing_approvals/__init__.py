"""An admin's approval, given in advance, of a pipeline's updates of evidence."""
