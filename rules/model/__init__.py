"""What an encounter is made of: frozen, validated and storable."""
