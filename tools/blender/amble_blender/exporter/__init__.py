"""What the second Blender does to its copy of the scene. Nothing here may run in the user's own Blender."""
