"""Operations, the groups that hold them, and their replay."""
