"""The tabs at the right of the hangar, and the forms that they are made of."""
