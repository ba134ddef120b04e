"""What people can do. Each action checks itself and calls on the mechanics."""
