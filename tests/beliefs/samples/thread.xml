<doc id="dam">
<headline>The new dam</headline>
<post author="heron" datetime="2019-03-09T08:00:00" id="p1">
Helen Whitlock cancelled the dam last week. Will the river flood again?
</post>
<post author="otter" datetime="2019-03-10T09:30:00" id="p2">
<quote orig_author="José">
Ivan Petrenko bribed the engineers &amp; the mayor.
</quote>
The bribery shocked everyone. Ivan Petrenko is a liar.
</post>
<post author="pike" datetime="2019-03-11T10:00:00" id="p3">
<quote>
Helen Whitlock cancelled the dam last week.
</quote>
She may resign. I admire
Helen Whitlock.
</post>
</doc>
